// A position that is set up by clicking. The server moves its cards by the rules, and writes its lines.

import { send } from "../api.js";

/**
 * Sets fields of a position, or returns an edit for the server to make.
 * @typedef {(position: Position) => PositionEdit | void} Change
 */

export const PLAYER_NAMES = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo"];

/** @returns {Position} */
export function emptyPosition() {
  const players = PLAYER_NAMES.slice(0, 2).map((name) => ({ name, on_deck: [] }));
  return { players, cards: [], active: 0, step: "option" };
}

/**
 * The position after a change, with its lines and its table. The one given is left as it is.
 * @param {Position} old @param {SetInfo} set @param {Change} [change] @returns {Promise<PositionReply>}
 */
export function changedPosition(old, set, change) {
  const position = structuredClone(old);
  return send("log/position", { edit: change?.(position), position, set: set.name });
}
