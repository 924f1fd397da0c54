// The live face of a card that is being edited. Its art is dragged to choose the crop.

import { address } from "../api.js";
import { h } from "../dom.js";

const MOST_ZOOM = 4;
/** How far an arrow key moves the picture, as a share of the card. */
const KEY_STEP = 0.03;

/**
 * The `art focus` that moves the picture this far from where it is, in shares of the card's size.
 * @param {ArtCrop} crop @param {number[]} by across and down
 */
function focusAfter({ window, picture, zoom }, by, newZoom = zoom) {
  const shares = [0, 1].map((axis) => {
    const [middle, length] = [window[axis] + window[axis + 2] / 2, picture[axis + 2]];
    const margin = window[axis + 2] / 2 / ((length * newZoom) / zoom);
    const share = Math.max(margin, Math.min(1 - margin, (middle - picture[axis] - by[axis]) / length));
    return `${Math.round(share * 100)}%`;
  });
  return [...shares, ...(newZoom > 1 ? [`${newZoom}x`] : [])].join(" ");
}

/** @param {(focus: string) => void} refocus */
export function proofFace(refocus) {
  const image = h("img", {
    alt: "The card as it prints",
    width: 63,
    height: 88,
    draggable: "false",
    hidden: true,
  });
  const handle = h("div", {
    class: "art-window",
    tabindex: 0,
    role: "application",
    "aria-label": "The art: drag it, or use the arrow keys, to choose the crop",
    hidden: true,
  });
  const element = h("div", { class: "face" }, image, handle);
  const zoom = h("input", { type: "range", min: 1, max: MOST_ZOOM, step: 0.1, "aria-label": "Zoom" });
  const controls = h("label", { class: "zoom quiet", hidden: true }, "Drag the art to crop it. Zoom", zoom);
  /** @type {ArtCrop | null} */
  let crop = null;
  /** @type {{ crop: ArtCrop, x: number, y: number } | null} */
  let drag = null;

  handle.addEventListener("pointerdown", ({ pointerId, clientX, clientY }) => {
    drag = crop && { crop, x: clientX, y: clientY };
    handle.setPointerCapture(pointerId);
  });
  handle.addEventListener("pointermove", ({ clientX, clientY }) => {
    if (drag)
      refocus(
        focusAfter(drag.crop, [
          (clientX - drag.x) / element.clientWidth,
          (clientY - drag.y) / element.clientHeight,
        ]),
      );
  });
  handle.addEventListener("lostpointercapture", () => (drag = null));
  handle.addEventListener("keydown", (event) => {
    const by = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key];
    if (!by || !crop) return;
    event.preventDefault();
    refocus(
      focusAfter(
        crop,
        by.map((sign) => sign * KEY_STEP),
      ),
    );
  });
  zoom.addEventListener("input", () => crop && refocus(focusAfter(crop, [0, 0], Number(zoom.value))));

  return {
    element,
    controls,
    /** @param {CardProof} proof @param {boolean} isEditable */
    show({ picture, art }, isEditable) {
      crop = art;
      if (picture) image.src = address("/api/card/proof.png", { stamp: picture });
      [image.hidden, handle.hidden, controls.hidden] = [!picture, !art || !isEditable, !art || !isEditable];
      ["left", "top", "width", "height"].forEach((side, at) =>
        handle.style.setProperty(side, `${(art?.window[at] ?? 0) * 100}%`),
      );
      if (art && document.activeElement !== zoom) zoom.value = String(art.zoom);
    },
  };
}
