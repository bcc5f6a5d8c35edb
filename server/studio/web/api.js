// Requests to the server. Addresses are relative, so each carries the secret in the page's own.
/** @import { Query } from "./types.js" */

/**
 * @param {string} path
 * @param {Query} query  false, empty and undefined values are left out
 */
export function address(path, query = {}) {
  const given = Object.entries(query).filter(([, value]) => value || value === 0);
  const search = new URLSearchParams(given.map(([name, value]) => [name, value === true ? "1" : `${value}`]));
  return search.size ? `${path}?${search}` : path;
}

/**
 * Throws the server's own words for a refusal.
 * @param {string} name
 * @param {Query} query
 * @param {RequestInit} options
 */
export async function send(name, query = {}, options = {}) {
  const response = await fetch(address(`api/${name}`, query), options);
  if (!response.ok) throw new Error((await response.text()).trim());
  return response;
}

/** @type {(name: string, query?: Query, signal?: AbortSignal) => Promise<any>} */
export const get = async (name, query, signal) => (await send(name, query, { signal })).json();

/** @type {(name: string, query?: Query, body?: string, signal?: AbortSignal) => Promise<any>} */
export const post = async (name, query, body, signal) =>
  (await send(name, query, { method: "POST", body, signal })).json();

/**
 * Each line of JSON in a response, as it arrives.
 * @param {Response} response
 */
export async function* lines(response) {
  const reader = /** @type {ReadableStream} */ (response.body)
    .pipeThrough(new TextDecoderStream())
    .getReader();
  for (let rest = "", chunk; !(chunk = await reader.read()).done;) {
    const parts = (rest + chunk.value).split("\n");
    rest = parts.pop() ?? "";
    yield* parts.map((line) => JSON.parse(line));
  }
}

/**
 * Makes `work` run once at a time: all the calls that come meanwhile lead to one more run.
 * @param {() => Promise<unknown>} work
 */
export function coalesced(work) {
  /** @type {Promise<void> | undefined} */
  let running;
  let wanted = false;
  async function drain() {
    try {
      while (wanted) {
        wanted = false;
        await work();
      }
    } finally {
      running = undefined;
    }
  }
  return () => {
    wanted = true;
    return (running ??= drain());
  };
}
