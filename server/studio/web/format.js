// Numbers, times and states in words.
import { h } from "./dom.js";

/** @type {(amount: number, noun: string) => string} */
export const count = (amount, noun) => `${amount.toLocaleString("en")} ${noun}${amount === 1 ? "" : "s"}`;

/** @param {number} amount */
export const compact = (amount) => amount.toLocaleString("en", { notation: "compact" });

/** @param {number} reward */
export const score = (reward) => `${Number(reward.toFixed(3))}`;

/** @param {string} name */
export const words = (name) => name.replaceAll("_", " ");

/** @param {{prompt: string, world: string}} world */
export const titleOf = ({ prompt, world }) => prompt || `World ${world.slice(0, 8)}`;

/** @param {string} status */
export const statusPill = (status) => h("span", `pill ${status}`, words(status));

/** @param {number} unixSeconds */
export function ago(unixSeconds) {
  const minutes = Math.floor((Date.now() / 1000 - unixSeconds) / 60);
  if (minutes < 1) return "just now";
  if (minutes < 60) return `${minutes} min ago`;
  if (minutes < 24 * 60) return `${Math.floor(minutes / 60)} h ago`;
  return new Date(unixSeconds * 1000).toLocaleDateString();
}

/**
 * The items in groups of equal keys, in the order of their first members.
 * @type {<Item>(items: Item[], keyOf: (item: Item) => unknown) => Item[][]}
 */
export function groups(items, keyOf) {
  const byKey = new Map();
  for (const item of items) {
    const key = JSON.stringify(keyOf(item));
    byKey.set(key, [...(byKey.get(key) ?? []), item]);
  }
  return [...byKey.values()];
}
