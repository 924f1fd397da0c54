// Requests to the server.

import { byId } from "./dom.js";

/** A request that the server turned down or, with status 0, never answered. */
export class Refusal extends Error {
  /** @param {number} status @param {{ errors: Finding[], text?: string | null, values?: CardValues | null }} body */
  constructor(status, body) {
    super(body.errors[0]?.message);
    this.status = status;
    this.body = body;
  }

  /** Whether the same request may succeed later. */
  get isTemporary() {
    return [0, 401, 429].includes(this.status);
  }
}

/** An address. What is undefined, null or false is left out. @param {string} path @param {Params} params */
export function address(path, params = {}) {
  const query = new URLSearchParams();
  for (const [key, value] of Object.entries(params)) {
    if (value === undefined || value === null || value === false) continue;
    for (const one of [value].flat()) query.append(key, String(one));
  }
  const text = query.toString().replaceAll("%3A", ":").replaceAll("%2F", "/");
  return text ? `${path}?${text}` : path;
}

/** @param {string} url @param {RequestInit} init @param {(response: Response) => Promise<unknown>} read reads a success */
async function ask(url, init, read = (response) => response.json()) {
  let response, body;
  try {
    response = await fetch(url, init);
    body = await (response.ok ? read(response) : response.json());
  } catch (cause) {
    if (init.signal?.aborted) throw cause;
    byId("offline").hidden = false;
    const hints = ["start `rout serve` again"];
    throw new Refusal(0, { errors: [{ severity: "error", message: "the server is not answering", hints }] });
  }
  byId("offline").hidden = true;
  if (!response.ok) throw new Refusal(response.status, body);
  return body;
}

/** @template T @param {string} route @param {Params} [params] @param {AbortSignal} [signal] @returns {Promise<T>} */
export function get(route, params, signal) {
  return ask(address(`/api/${route}`, params), { signal });
}

/**
 * @template T @param {string} route @param {object} body JSON, or a file as it is
 * @param {{ method?: string, params?: Params, signal?: AbortSignal }} [options] @returns {Promise<T>}
 */
export function send(route, body, { method = "POST", params, signal } = {}) {
  const content =
    body instanceof Blob
      ? { body }
      : { body: JSON.stringify(body), headers: { "content-type": "application/json" } };
  return ask(address(`/api/${route}`, params), { method, signal, ...content });
}

/** A file that a route makes, under the name that the server gives it. @param {string} route @param {Params} params @param {AbortSignal} [signal] @returns {Promise<File>} */
export function getFile(route, params, signal) {
  return ask(address(`/api/${route}`, params), { signal }, async (response) => {
    const name = /filename="(.*)"/.exec(response.headers.get("content-disposition") ?? "")?.[1];
    return new File([await response.blob()], name ?? route);
  });
}

export function isOffline() {
  return !byId("offline").hidden;
}

/**
 * Refuses what is too large before it is sent, since the server may hang up in the middle of it.
 * @param {string} what @param {number} bytes @param {About} about
 */
export function checkSize(what, bytes, about, limit = about.limits.body) {
  if (bytes <= limit) return;
  const message = `${what} is larger than the limit of ${limit / 1e6} MB`;
  throw new Refusal(413, { errors: [{ severity: "error", message }] });
}

/** @template T @param {string} route @param {File} file @param {About} about @param {Params} [params] @returns {Promise<T>} */
export async function upload(route, file, about, params) {
  checkSize(file.name, file.size, about);
  return send(route, file, { params: { name: file.name, ...params } });
}

/**
 * Sends a card file or a picture, which may be larger than other requests.
 * @template T @param {string} route @param {File} file @param {About} about
 * @param {Parameters<typeof send>[2]} options @returns {Promise<T>}
 */
export async function uploadLarge(route, file, about, options) {
  checkSize(file.name, file.size, about, about.limits.upload);
  return send(route, file, options);
}

/** What to show for something thrown. @param {unknown} cause @returns {Finding[]} */
export function faultsOf(cause) {
  return cause instanceof Refusal ? cause.body.errors : [{ severity: "error", message: String(cause) }];
}

/**
 * Makes a function of which only the latest call counts: each call gives up the one before it.
 * @param {(signal: AbortSignal) => Promise<void>} work @param {(faults: Finding[]) => void} failed
 * @param {AbortSignal} [left]
 */
export function latest(work, failed, left) {
  let last = new AbortController();
  left?.addEventListener("abort", () => last.abort());
  return async (delay = 0) => {
    last.abort();
    const { signal } = (last = new AbortController());
    if (delay) await new Promise((wake) => setTimeout(wake, delay));
    try {
      if (!signal.aborted && !left?.aborted) await work(signal);
    } catch (cause) {
      if (!signal.aborted) failed(faultsOf(cause));
    }
  };
}
