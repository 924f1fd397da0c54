// Keeping the action in sight.

import { keyOf } from "./draw.js";

/** What each space holds, but for resources, which change in every turn. @param {Table | null} table */
function contents(table) {
  const text = (/** @type {Space} */ { building, defenders, attackers }) =>
    [building ?? [], defenders, attackers]
      .flat()
      .map(({ owner, name, energy, act, banner, attachments }) => [
        owner,
        name,
        energy,
        act,
        banner,
        attachments,
      ])
      .join();
  const spaces = table?.players.flatMap((player, seat) =>
    player.spaces.map((space) => /** @type {const} */ ([keyOf("space", seat, space.place), text(space)])),
  );
  return new Map(spaces);
}

/** The keys of the spaces that differ between two tables. @param {Table | null} before @param {Table} after */
export function changedSpaces(before, after) {
  const old = contents(before);
  return before
    ? [...contents(after)].filter(([key, text]) => text !== (old.get(key) ?? "")).map(([key]) => key)
    : [];
}

/**
 * Scrolls each base sideways to the first of these elements that it holds.
 * @param {Element[]} elements @param {boolean} isVertical whether to scroll up or down as well, to the last: the
 * nearest base is drawn last
 */
export function bringIntoSight(elements, isVertical) {
  for (const element of elements.toReversed()) {
    const ground = element.closest(".ground");
    if (!ground) continue;
    const [own, frame] = [element.getBoundingClientRect(), ground.getBoundingClientRect()];
    if (own.left < frame.left || own.right > frame.right)
      ground.scrollLeft += (own.left + own.right - frame.left - frame.right) / 2;
  }
  if (isVertical) elements.at(-1)?.scrollIntoView({ block: "nearest", inline: "nearest" });
}
