// The Studio in Chromium, used as a person would. STUDIO_SHOTS=DIR keeps a screenshot of each page.
import assert from "node:assert/strict";
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { after, test } from "node:test";
import { promisify } from "node:util";

import { chromium } from "playwright-core";

const program = (name) => join(process.env.MCP_WORLD_BIN, name);
const executablePath = process.env.PATH.split(delimiter)
  .flatMap((folder) => ["chromium", "chromium-browser", "google-chrome"].map((name) => join(folder, name)))
  .find(existsSync);
assert(executablePath, "Chromium is not on the PATH");
const browser = await chromium.launch({ executablePath });
after(() => browser.close());

const MARKUP = '<img src=x onerror="document.title=1"><b>bold</b>';

/** Starts a Studio and opens `path` in it. The test fails if the page throws or leaves the Studio's address. */
async function open(t, path, { script, options = [] } = {}) {
  const folder = await mkdtemp(join(tmpdir(), "studio-"));
  const database = join(folder, "worlds.db");
  const flags = ["studio", "--db", database, "--durability", "process", ...options];
  if (script) {
    await writeFile(join(folder, "script.json"), JSON.stringify(script));
    flags.push("--model", `scripted:${join(folder, "script.json")}`);
  }
  const server = spawn(program("mcp-world"), flags, { stdio: ["ignore", "pipe", "ignore"] });
  const ended = once(server, "exit");
  const [line] = await once(createInterface(server.stdout), "line");
  const [home] = line.match(/http:\S+/);

  const page = await browser.newPage({ viewport: { width: 1360, height: 820 } });
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.text().includes("Content Security") && faults.push(message.text()));
  page.on(
    "request",
    (request) =>
      /^(data|blob):/.test(request.url()) || request.url().startsWith(home) || faults.push(request.url()),
  );
  t.after(async () => {
    faults.push(...(await page.locator("#toast:visible").allTextContents()));
    await page.close();
    server.kill();
    const [code] = await ended;
    await rm(folder, { recursive: true });
    assert.deepEqual({ faults, code }, { faults: [], code: 0 });
  });
  await page.goto(`${home}#/${path}`);

  const press = (name) => page.getByRole("button", { name, exact: true }).click();
  const sees = (selector, hasText) => page.locator(selector, { hasText }).first().waitFor();
  const tab = (name) => page.getByRole("tab", { name }).click();
  const play = (...words) =>
    promisify(execFile)(program("mcp-play"), ["--db", database, "--json", "-q", ...words]).catch(
      (error) => error,
    );
  return { page, home, folder, press, sees, tab, play };
}

test("a prompt becomes a proved world, which the solver wins", async (t) => {
  const { page, press, sees, tab } = await open(t, "");
  await page
    .getByLabel("Prompt")
    .fill("pull the lever to cross the river and take the gem, with a sad soundtrack");
  await page.getByLabel("Difficulty").selectOption("medium");
  await page.keyboard.press("Enter");
  for (const stage of [
    "Brief",
    "Ignored",
    "Layout",
    "well formed",
    "placement",
    "non trivial",
    "solvable",
    "Proof",
  ]) {
    await sees(".step h3", stage);
  }
  await sees(".title p", "medium");

  const plain = await page.locator(".map img").getAttribute("src");
  await page.keyboard.press("p");
  await sees("[aria-pressed=true]", "Plan");
  assert.notEqual(await page.locator(".map img").getAttribute("src"), plain);

  const first = await page.locator(".title p").textContent();
  await press("Reroll");
  await page.locator(".title p", { hasNotText: first }).waitFor();

  await press("Run agent");
  await sees(".title p", "Episode 1");
  await page.getByLabel("Speed").selectOption("16");
  await sees(".objective .pill", "won");
  await sees(".clause.passed");
  await sees(".log .deed", "toggle");

  await page.getByLabel("Tick", { exact: true }).fill("3");
  await sees(".clause.open");
  await tab("Rows");
  await sees(".rows section:has(h3:has-text('trajectory')) td", /^3$/);
});

test("the keyboard plays, and an earlier tick branches", async (t) => {
  const { page, press, sees } = await open(t, "example/drawbridge");
  await press("Play by hand");
  await sees(".hand button", "wait");
  for (const key of ["ArrowRight", "d", "ArrowDown", "e"]) await page.keyboard.press(key);
  await sees(".log .deed", "toggle lever");
  for (const key of ["Escape", "ArrowLeft", "ArrowLeft"]) await page.keyboard.press(key);
  await sees(".position", "2 / 4");
  await press("Play from here");
  await sees(".title p", "Episode 2");
  await sees(".position", "2 / 2");
});

test("an episode of another process is watched live, whole or as its agent sees it", async (t) => {
  const { page, folder, sees, tab, play } = await open(t, "episodes");
  await sees(".empty");
  const script = join(folder, "moves.txt");
  await writeFile(script, "wait\nwait\n");
  const { episode } = JSON.parse((await play("--world", "dark_cave", "--policy", `script:${script}`)).stdout);
  await sees(".episodes td", "Episode 1");
  await page.getByRole("link", { name: "1 live" }).click();
  await sees(".objective .pill", "live");

  await tab("Things");
  const things = await page.locator(".data tbody tr").count();
  await page.getByLabel("View", { exact: true }).selectOption({ index: 1 });
  await page
    .locator(".data tbody tr")
    .nth(things - 1)
    .waitFor({ state: "detached" });

  await page.getByLabel("Speed").selectOption("16");
  await play("--episode", episode);
  await sees(".objective .pill", "won");
});

test("a model's words and its failure are shown, as text", async (t) => {
  const script = [{ text: MARKUP, calls: [{ tool: "move", arguments: { direction: "right" } }] }];
  const { page, press, sees } = await open(t, "example/drawbridge", { script });
  await page.getByLabel("Who plays").selectOption("model");
  await press("Run agent");
  await sees(".log .note", MARKUP);
  await sees(".log code", "move right");
  await sees(".objective .problem", "no more replies");
  assert.equal(await page.locator("main b, img[src=x]").count(), 0);
});

test("a model that does not answer can be cancelled and stopped, and ends with the Studio", async (t) => {
  const provider = createServer(() => {}).listen(0, "127.0.0.1");
  await once(provider, "listening");
  const options = ["--model", "openai:slow", "--base-url", `http://127.0.0.1:${provider.address().port}/v1`];
  const { page, home, press, sees } = await open(t, "", { options });
  /** Presses the button, and gives a promise that its request to the provider is dropped. */
  async function asking(name) {
    const [[, response]] = await Promise.all([once(provider, "request"), press(name)]);
    return { dropped: once(response, "close") };
  }

  await page.getByLabel("Prompt").fill("take the gem");
  const design = await asking("Generate");
  await press("Cancel");
  await design.dropped;

  await page.goto(`${home}#/example/drawbridge`);
  await page.getByLabel("Who plays").selectOption("model");
  const first = await asking("Run agent");
  await press("Stop agent");
  await first.dropped;
  await sees(".objective .pill", "running");
  const second = await asking("Run agent");
  t.after(async () => (await second.dropped, provider.close()));
});

test("talk and prompts stay text", async (t) => {
  const { page, home, press, sees, tab } = await open(t, "example/two_robots");
  await page.getByRole("link", { name: "Edit", exact: true }).click();
  const editor = page.getByLabel("The world's spec");
  await editor.fill(
    JSON.stringify({ ...JSON.parse(await editor.inputValue()), prompt: MARKUP, mission: MARKUP }),
  );
  await press("Store and open");
  await sees("h1", MARKUP);
  await press("Play by hand");
  await page.getByPlaceholder("text").fill(MARKUP);
  await press("say");
  await press("wait");
  await tab("Talk");
  await sees(".log .talk", MARKUP);
  for (const path of ["worlds", "episodes"]) {
    assert.equal(await page.locator("main b, img[src=x]").count(), 0);
    await page.goto(`${home}#/${path}`);
    await sees(".page a", MARKUP);
  }
});

test("the editor shows each verdict as the spec is typed", async (t) => {
  const { page, sees } = await open(t, "edit");
  await sees(".pill", "Winnable");
  const editor = page.getByLabel("The world's spec");
  const spec = await editor.inputValue();

  await editor.fill(spec.replace('"x": 3, "y": 2', '"x": 8, "y": 2'));
  await sees(".mark.wrong", "gold");
  await sees(".mark.remedy");
  await page.locator(".fault-link").first().click();
  assert.equal(
    await editor.evaluate((area) => area.value.slice(area.selectionStart, area.selectionEnd)),
    '"gold"',
  );
  assert(await page.getByRole("button", { name: "Store and open" }).isDisabled());

  await editor.fill(spec.replace("[[7, 3], [8, 3], [9, 3]]", "[[7, 3]]"));
  await sees(".pill", "Cannot be won");
  await editor.fill(spec.slice(0, -10));
  await sees(".fault-link", "line");
  await page.reload();
  await sees(".pill", "Unreadable");
});

test("zoomed in on a large map, the part around the agent is drawn", async (t) => {
  const { page, press, sees } = await open(t, "edit");
  await page.getByLabel("The world's spec").fill(
    JSON.stringify({
      terrain: { legend: { ",": { tile: "grass", walkable: true } }, map: Array(150).fill(",".repeat(150)) },
      entities: [
        { id: "agent", type: "agent", asset: "adventurer", x: 120, y: 120 },
        { id: "gem", type: "gem", asset: "gem", x: 5, y: 5 },
      ],
      rules: [{ check: "is_held", args: ["gem"] }],
    }),
  );
  await press("Store and open");
  await page.getByRole("tab", { name: "Things" }).click();
  const gem = page.locator(".data code", { hasText: "gem" });
  await gem.waitFor();
  await press("Zoom");
  await gem.waitFor({ state: "detached" });
  await sees(".data code", "agent");
  await press("Latest tick");
  await gem.waitFor();
});

test("the spec, a PNG and a GIF download", async (t) => {
  const { page } = await open(t, "example/key_and_door");
  for (const [name, start] of [
    ["Spec", "{"],
    ["PNG", "\x89PNG"],
    ["GIF", "GIF89a"],
  ]) {
    const [download] = await Promise.all([
      page.waitForEvent("download"),
      page.getByRole("link", { name }).click(),
    ]);
    assert((await readFile(await download.path(), "latin1")).startsWith(start), name);
  }
});

test("another site's page gets nothing, even with the address", async (t) => {
  const { home } = await open(t, "");
  const site = createServer((_, response) => response.end("<!doctype html><body>")).listen(0, "127.0.0.1");
  await once(site, "listening");
  const page = await browser.newPage();
  t.after(async () => (await page.close(), site.close()));
  await page.goto(`http://127.0.0.1:${site.address().port}/`);

  const pictured = await page.evaluate(async (home) => {
    await fetch(`${home}api/load?example=forest`, { method: "POST", mode: "no-cors" }).catch(() => {});
    const image = Object.assign(new Image(), { src: `${home}api/thumbnail.png?example=forest` });
    return image.decode().then(
      () => true,
      () => false,
    );
  }, home);
  assert.equal(pictured, false);
  const [visit] = await Promise.all([
    page.waitForResponse(home),
    page.evaluate((home) => location.assign(home), home),
  ]);
  assert.equal(visit.status(), 403);
  assert.equal((await (await fetch(`${home}api/changes`)).json()).worlds, 0);
});

test("every page fits a wide and a narrow window, in both themes", async (t) => {
  const { page, home, press, sees, play } = await open(t, "");
  const { episode, world } = JSON.parse(
    (await play("pull the lever to cross the river", "--seed", "1")).stdout,
  );
  const pages = { "": ".card", worlds: ".card", episodes: "td", edit: ".pill.won" };
  Object.assign(pages, { [`world/${world}`]: "h3:text('Proof')", [`episode/${episode}`]: ".log li" });
  for (const [path, ready] of Object.entries(pages)) {
    await page.goto(`${home}#/${path}`);
    await sees(ready);
    const backgrounds = new Set();
    for (const width of [1360, 360]) {
      await page.setViewportSize({ width, height: 820 });
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width, path);
      for (const theme of ["dark", "light"]) {
        await press("Switch between light and dark");
        backgrounds.add(await page.evaluate(() => getComputedStyle(document.body).backgroundColor));
        const name = `${path.split("/")[0] || "home"}-${width}-${theme}.png`;
        if (process.env.STUDIO_SHOTS)
          await page.screenshot({
            path: join(process.env.STUDIO_SHOTS, name),
            fullPage: true,
            animations: "disabled",
          });
      }
    }
    assert.equal(backgrounds.size, 2);
  }
});
