// Files in and out of the browser.

import { h } from "../dom.js";

/** @param {(file: File) => unknown} take */
export function chooseFile(take) {
  const input = h("input", { type: "file" });
  input.addEventListener("change", () => input.files?.[0] && take(input.files[0]));
  input.click();
}

/** Takes a file that is dropped anywhere on the screen. @param {(file: File) => unknown} take @param {AbortSignal} signal */
export function acceptDrops(take, signal) {
  const highlight = (/** @type {boolean} */ on) => document.body.classList.toggle("dropping", on);
  const over = (/** @type {DragEvent} */ event) => {
    if (highlight(event.dataTransfer?.types.includes("Files") ?? false)) event.preventDefault();
  };
  const drop = (/** @type {DragEvent} */ event) => {
    highlight(false);
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    take(file);
  };
  addEventListener("dragover", over, { signal });
  addEventListener("dragleave", () => highlight(false), { signal });
  addEventListener("drop", drop, { signal });
}

/** Takes text that is pasted outside any field, as a file. @param {(file: File) => unknown} take @param {AbortSignal} signal */
export function acceptPastes(take, signal) {
  const paste = (/** @type {ClipboardEvent} */ event) => {
    const text = event.clipboardData?.getData("text/plain");
    const isInField = event.target instanceof Element && event.target.closest("input, textarea, dialog");
    if (text?.trim() && !isInField) take(pasted(text));
  };
  addEventListener("paste", paste, { signal });
}

/** @param {string} text */
export function pasted(text) {
  return new File([text], "Pasted");
}

/** @param {string} name @param {string} text */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10_000);
}

/** A file's name without its folder, or `starter:`. @param {string} file */
export function baseName(file) {
  return file.replace(/^.*[/:]/, "");
}
