// The frame around the pages: navigation, theme, live counts and errors.
import { get } from "./api.js";
import { watchChanges } from "./changes.js";
import { fill, find, h, icon, messageOf, wasAborted } from "./dom.js";
import { compact } from "./format.js";
import { editorPage } from "./pages/editor.js";
import { episodesPage } from "./pages/episodes.js";
import { homePage } from "./pages/home.js";
import { episodePage, examplePage, worldPage } from "./pages/viewer.js";
import { worldsPage } from "./pages/worlds.js";
/** @import { About, Changes, Visit } from "./types.js" */

const TOAST_MS = 8000;

/** @type {Map<string, (visit: Visit) => Promise<HTMLElement>>} */
const PAGES = new Map([
  ["home", homePage],
  ["worlds", worldsPage],
  ["episodes", episodesPage],
  ["example", examplePage],
  ["world", worldPage],
  ["episode", episodePage],
  ["edit", editorPage],
]);

/** @type {Promise<About>} */
const about = get("about");
let leaving = new AbortController();
let toastTimer = 0;

/** @param {string} message */
const faultPage = (message) =>
  h(
    "section",
    "page fault",
    h("h1", {}, "Nothing to show"),
    h("p", {}, message),
    h("a", { href: "#/" }, "Start over"),
  );

async function navigate() {
  leaving.abort();
  leaving = new AbortController();
  const { signal } = leaving;
  const main = find("main");
  main.inert = true; // the old page stays until the new one is ready, which a proof can delay
  const [path, search] = location.hash.slice(2).split("?");
  const [name, id = ""] = (path || "home").split("/");
  const visit = { id, query: new URLSearchParams(search), about: await about, signal };
  const page = await PAGES.get(name)?.(visit).catch((error) => faultPage(messageOf(error)));
  if (signal.aborted) return;

  main.inert = false;
  fill(main, page ?? faultPage("The Studio has no such page."));
  document.title = `${main.querySelector("h1")?.textContent.slice(0, 60)} · mcp-world`;
  for (const link of find("nav").querySelectorAll("a")) {
    link.ariaCurrent = link.dataset.pages?.split(" ").includes(name) ? "page" : null;
  }
  scrollTo(0, 0);
  /** @type {HTMLElement} */ (main.querySelector("[autofocus]") ?? main).focus({ preventScroll: true });
}

/** @param {Changes | null} changes */
function showChanges(changes) {
  find("#offline").hidden = changes !== null;
  if (!changes) return;
  fill(find("#world-count"), compact(changes.worlds));
  fill(find("#episode-count"), compact(changes.episodes));
  const { live } = changes;
  const href = live.length === 1 ? `#/episode/${live[0]}` : "#/episodes?status=live";
  Object.assign(find("#live"), { hidden: live.length === 0, textContent: `${live.length} live`, href });
}

/** @param {PromiseRejectionEvent} event */
function showFailure(event) {
  event.preventDefault();
  if (wasAborted(event.reason)) return;
  const toast = Object.assign(find("#toast"), { textContent: messageOf(event.reason), hidden: false });
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (toast.hidden = true), TOAST_MS);
}

function setUpTheme() {
  const { style } = document.documentElement;
  style.colorScheme = localStorage.getItem("theme") ?? "";
  fill(find("#theme"), icon("theme"));
  find("#theme").onclick = () => {
    const dark = style.colorScheme
      ? style.colorScheme === "dark"
      : matchMedia("(prefers-color-scheme: dark)").matches;
    localStorage.setItem("theme", (style.colorScheme = dark ? "light" : "dark"));
  };
}

addEventListener("unhandledrejection", showFailure);
addEventListener("hashchange", navigate);
setUpTheme();
navigate();
watchChanges(showChanges);
