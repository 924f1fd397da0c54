// The links and QR codes that open the other seats.

import { faultsOf, get } from "../api.js";
import { fill, h, svg } from "../dom.js";
import { dialog } from "../parts/controls.js";
import { findings } from "../parts/findings.js";

/** The light border that a QR code needs, in modules. */
const QUIET_ZONE = 4;

/** @param {string[]} rows @param {string} label */
function qrCode(rows, label) {
  const modules = rows.flatMap((row, y) =>
    [...row].map((cell, x) => (cell === "#" ? `M${x} ${y}h1v1h-1z` : "")),
  );
  const side = rows.length + 2 * QUIET_ZONE;
  const viewBox = `${-QUIET_ZONE} ${-QUIET_ZONE} ${side} ${side}`;
  return svg(
    "svg",
    { class: "qr", viewBox, role: "img", "aria-label": label },
    svg("path", { d: modules.join("") }),
  );
}

/** @param {string} id @param {{ name: string, token: string }[]} seats */
export function invite(id, seats) {
  const drawn = seats.map(({ name, token }) => {
    const place = h("div", { class: "stack" });
    get(`games/${id}/invitation`, { seat: token }).then(
      (answer) => {
        const { link, code } = /** @type {Invitation} */ (answer);
        const input = h("input", {
          type: "text",
          readonly: true,
          value: link,
          "aria-label": `Link for ${name}`,
        });
        input.addEventListener("focus", () => input.select());
        fill(place, h("h3", {}, name), qrCode(code, `QR code for ${name}`), input);
      },
      (cause) => fill(place, findings(faultsOf(cause))),
    );
    return place;
  });
  const words = "Each link opens one seat, so give it only to that player. It still works after a restart.";
  dialog("Invite", [h("p", { class: "quiet" }, words), h("div", { class: "invitations" }, drawn)], "wide");
}
