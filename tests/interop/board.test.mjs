// The board's page in Chromium, in a sandboxed frame, with this test as the MCP Apps host.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after, before, test } from "node:test";

import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { chromium } from "playwright-core";

// What a host allows a view that asks for nothing more.
const POLICY = "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:";
const MARKUP = "<img src=x onerror=\"document.title='run'\">";
const SPEC = {
  mission: `Fetch the gem ${MARKUP}`,
  terrain: {
    legend: { "#": { tile: "wall", walkable: false }, ".": { tile: "grass", walkable: true } },
    map: ["########", "#......#", "#......#", "########"],
  },
  entities: [
    { id: "agent", type: "agent", asset: "adventurer", x: 1, y: 1 },
    { id: "gem", type: "gem", asset: "gem", x: 3, y: 1 },
    { id: "tree", type: "tree", asset: "tree", x: 5, y: 2 },
  ],
  rules: [{ check: "is_held", args: ["gem"] }],
};

const client = new Client({ name: "board-test", version: "1" });
let browser;

before(async () => {
  const command = `${process.env.MCP_WORLD_BIN}/mcp-world`;
  await client.connect(new StdioClientTransport({ command, args: ["serve", "--db", ":memory:"] }));
  const executablePath = execFileSync("sh", ["-c", "command -v chromium || command -v chromium-browser"]);
  browser = await chromium.launch({ executablePath: executablePath.toString().trim() });
});

after(async () => {
  await browser?.close();
  await client.close();
});

const call = (name, args) => client.callTool({ name, arguments: args });

async function openBoard(hostCapabilities, theme) {
  const { tools } = await client.listTools();
  const withView = tools.filter((tool) => tool._meta?.ui);
  assert.deepEqual(withView.map((tool) => tool.name), ["show_board"]);
  const [resource] = (await client.readResource({ uri: withView[0]._meta.ui.resourceUri })).contents;
  assert.equal(resource.mimeType, "text/html;profile=mcp-app");

  const { episode } = (await call("load_world", { spec: SPEC })).structuredContent;
  const result = await call("show_board", { episode });
  assert.deepEqual(result.content.map((block) => block.type), ["text", "image"]);

  const page = await browser.newPage({ viewport: { width: 720, height: 300 }, colorScheme: theme });
  const received = [];
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  await page.exposeFunction("answer", async (message) => {
    received.push(message);
    const { id, method, params } = message;
    if (method === "ui/initialize") {
      const hostInfo = { name: "test", version: "1" };
      return { id, result: { protocolVersion: "2026-01-26", hostInfo, hostCapabilities, hostContext: { theme } } };
    }
    if (method === "ui/notifications/initialized") return { method: "ui/notifications/tool-result", params: result };
    return method === "tools/call" ? { id, result: await client.callTool(params) } : null;
  });
  await page.setContent(`<meta http-equiv="Content-Security-Policy" content="${POLICY}">
    <meta name="color-scheme" content="light dark">
    <iframe sandbox="allow-scripts" style="border: 0; width: 100%; height: 280px"></iframe>
    <script>
      const frame = document.querySelector("iframe");
      const post = (message) => frame.contentWindow.postMessage({ jsonrpc: "2.0", ...message }, "*");
      addEventListener("message", async ({ data }) => { const reply = await answer(data); if (reply) post(reply); });
    </script>`);
  await page.locator("iframe").evaluate((frame, html) => (frame.srcdoc = html), resource.text);
  const board = page.frameLocator("iframe");
  await board.getByText("tick 0 of").waitFor();
  return { page, board, episode, received, faults };
}

test("the board shows the view and follows the game to its end", async () => {
  const { page, board, episode, received, faults } = await openBoard({ serverTools: {} }, "dark");
  const picture = board.locator("#picture");
  assert.ok(await picture.evaluate((image) => image.decode().then(() => image.naturalWidth > 0)));
  assert.ok((await board.locator("#mission").textContent()).includes(MARKUP));
  assert.equal(await board.locator("html").getAttribute("data-theme"), "dark");
  const first = await picture.getAttribute("src");

  await call("move", { episode, direction: "right" });
  await call("pick", { episode, entity_id: "gem" });
  await board.locator("#status.won").waitFor();
  assert.equal(await board.locator("#clauses .met").count(), 1);
  assert.notEqual(await picture.getAttribute("src"), first);
  assert.ok(received.some(({ method, params }) => method === "ui/notifications/size-changed" && params.height > 100));
  assert.deepEqual(faults, []);
  if (process.env.MCP_WORLD_SCREENSHOTS) await page.screenshot({ path: `${process.env.MCP_WORLD_SCREENSHOTS}/board.png` });
});

test("in a host that relays no calls it makes none, and it answers a teardown", async () => {
  const { page, received, faults } = await openBoard({}, "light");
  await page.waitForTimeout(800);
  const answered = page.evaluate("new Promise((done) => addEventListener('message', ({ data }) => data.id === 'bye' && done(data)))");
  await page.evaluate("post({ id: 'bye', method: 'ui/resource-teardown', params: {} })");
  assert.deepEqual((await answered).result, {});
  assert.ok(!received.some(({ method }) => method === "tools/call"));
  assert.deepEqual(faults, []);
});
