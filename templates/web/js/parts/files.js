// Files in and out of the browser.

import { h } from "../dom.js";

/** @param {(files: File[]) => unknown} take @param {Attributes} more */
export function chooseFiles(take, more = { multiple: true }) {
  // On iOS an input that is not in the document never tells of its files. An open dialog makes all else inert.
  document.getElementById("chooser")?.remove();
  const input = h("input", {
    type: "file",
    id: "chooser",
    class: "unseen",
    tabindex: -1,
    "aria-hidden": true,
    ...more,
  });
  input.addEventListener("change", () => {
    input.remove();
    if (input.files?.length) take([...input.files]);
  });
  (document.querySelector("dialog:last-of-type") ?? document.body).append(input);
  input.click();
}

/** @param {(file: File) => unknown} take */
export function chooseFile(take) {
  chooseFiles(([file]) => take(file), {});
}

/** The path of each file that came in a dropped folder. @type {WeakMap<File, string>} */
const paths = new WeakMap();

/** @param {File} file */
export function droppedPath(file) {
  return paths.get(file) ?? file.name;
}

/** @param {FileSystemEntry} entry @returns {Promise<File[]>} */
async function filesIn(entry) {
  if (entry.name.startsWith(".")) return [];
  if (entry.isFile) {
    /** @type {File} */
    const file = await new Promise((done, failed) =>
      /** @type {FileSystemFileEntry} */ (entry).file(done, failed),
    );
    paths.set(file, entry.fullPath);
    return [file];
  }
  const [reader, files] = [
    /** @type {FileSystemDirectoryEntry} */ (entry).createReader(),
    /** @type {File[]} */ ([]),
  ];
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const batch = await new Promise((done, failed) => reader.readEntries(done, failed));
    if (!batch.length) return files;
    files.push(...(await Promise.all(batch.map(filesIn))).flat());
  }
}

/**
 * Takes the files and folders that are dropped anywhere on the screen.
 * @param {(files: File[], target: EventTarget | null) => unknown} take @param {AbortSignal} signal
 */
export function acceptDroppedFiles(take, signal) {
  const highlight = (/** @type {boolean} */ on) => document.body.classList.toggle("dropping", on);
  const over = (/** @type {DragEvent} */ event) => {
    if (highlight(event.dataTransfer?.types.includes("Files") ?? false)) event.preventDefault();
  };
  const drop = async (/** @type {DragEvent} */ event) => {
    highlight(false);
    const { dataTransfer, target } = event;
    if (!dataTransfer?.files.length) return;
    event.preventDefault();
    const entries = [...dataTransfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
    const hasFolder = entries.some((entry) => entry.isDirectory);
    const files = hasFolder ? (await Promise.all(entries.map(filesIn))).flat() : [...dataTransfer.files];
    if (files.length) take(files, target);
  };
  addEventListener("dragover", over, { signal });
  addEventListener("dragleave", () => highlight(false), { signal });
  addEventListener("drop", drop, { signal });
}

/** Takes one dropped file. @param {(file: File) => unknown} take @param {AbortSignal} signal */
export function acceptDrops(take, signal) {
  acceptDroppedFiles(([file]) => take(file), signal);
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

/** @param {string} name @param {string | Blob} content */
export function download(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10_000);
}

/** A file's name without its folder, or `starter:`. @param {string} file */
export function baseName(file) {
  return file.replace(/^.*[/:]/, "");
}

/** @param {File} file */
export function isPicture(file) {
  return /\.(png|jpe?g|jfif|webp|svgz?)$/i.test(file.name);
}
