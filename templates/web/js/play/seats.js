// The seats that this browser holds. The server tells a seat's token to nobody but whoever began the game.

import { load, store } from "../storage.js";

/**
 * `tokens` is by seat. `isOneScreen` says that the people share this device.
 * @typedef {{ tokens: (string | null)[], own: string, isOneScreen?: boolean, isHost?: boolean }} Held
 */

/** @param {string} id @returns {Held | null} */
export const heldSeats = (id) => load(`game:${id}`);

/** @param {string} id @param {Held | null} held */
export const holdSeats = (id, held) => store(`game:${id}`, held);
