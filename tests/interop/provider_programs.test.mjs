// The built programs design and play through the mock providers, as a user runs them.
import assert from "node:assert/strict";
import { execFile, execFileSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:https";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";

import { KEY, mockProvider } from "./mock_provider.mjs";

const world = {
  terrain: { legend: { "#": { tile: "wall", walkable: false }, ".": { tile: "floor", walkable: true } }, map: ["#####", "#...#", "#####"] },
  entities: [
    { id: "agent", type: "agent", asset: "adventurer", x: 1, y: 1 },
    { id: "gem", type: "gem", asset: "gem", x: 3, y: 1 },
  ],
  rules: [{ check: "is_held", args: ["gem"] }],
};
const brief = { text: JSON.stringify({ steps: [{ verb: "take", thing: "coin" }] }) };
const step = { text: "Eastward.", calls: [{ tool: "move", arguments: { direction: "right" } }] };
const grab = { calls: [{ tool: "pick", arguments: { entity_id: "gem" } }] };

/** A scratch folder with a database, a world and a file of keys. */
function workspace(t, key = KEY) {
  const folder = mkdtempSync(join(tmpdir(), "mcp-world-"));
  t.after(() => rmSync(folder, { recursive: true }));
  const path = (name) => join(folder, name);
  writeFileSync(path("world.json"), JSON.stringify(world));
  writeFileSync(path("keys"), ["ANTHROPIC", "GEMINI", "OPENAI"].map((name) => `${name}_API_KEY=${key}\n`).join(""));
  const run = (program, args, { env = {}, started = () => {} } = {}) =>
    new Promise((resolve) => {
      const options = { env: { ...process.env, MCP_WORLD_DB: path("worlds.db"), ...env } };
      const done = (error, stdout, stderr) =>
        resolve({ code: error?.code ?? 0, stdout, stderr, last: () => JSON.parse(stdout.trim().split("\n").at(-1)) });
      started(execFile(join(process.env.MCP_WORLD_BIN, program), args, options, done));
    });
  const at = (format, url) => ["--model", `${format}:m-1`, "--base-url", url, "--env-file", path("keys")];
  const stored = () =>
    readdirSync(folder).filter((name) => name.startsWith("worlds.db")).map((name) => readFileSync(path(name), "latin1")).join("");
  return { path, run, at, stored, model: async (format, script) => at(format, await mockProvider(t, format, script)) };
}

for (const format of ["anthropic", "gemini", "openai"]) {
  test(`${format}: writes one brief for several worlds`, async (t) => {
    const { run, model, stored } = workspace(t);
    const result = await run("mcp-world", ["generate", "a coin", "--count", "3", "--json", ...(await model(format, [brief]))]);
    assert.equal(result.code, 0, result.stderr);
    assert.equal(result.last().brief.steps[0].thing, "coin");
    assert.match(result.stderr, /brief 1\/3: accepted; 100 tokens in/);
    assert.match(stored(), /"attempts":/);
  });

  test(`${format}: draws a world and wins it`, async (t) => {
    const { run, model } = workspace(t);
    const script = [brief, { text: "{}" }, { text: JSON.stringify(world) }, step, grab];
    const result = await run("mcp-play", ["fetch the gem", "--draw", "--json", ...(await model(format, script))]);
    assert.equal(result.code, 0, result.stderr);
    assert.deepEqual([result.last().status, result.last().tick], ["won", 2]);
    assert.match(result.stderr, /draw 2\/6: accepted/);
    assert.match((await run("mcp-world", ["show", result.last().episode])).stdout, /Eastward\./);
  });

  test(`${format}: an echoed bad key is a fault, and is kept nowhere`, async (t) => {
    const wrong = "sk-wrong-9876543210";
    const { run, model, path, stored } = workspace(t, wrong);
    const args = ["--world", path("world.json"), "--json", ...(await model(format, []))];
    const result = await run("mcp-play", args, { env: { SPDLOG_LEVEL: "trace" } });
    assert.equal(result.code, 2);
    assert.match(result.stderr, /Incorrect API key provided: \[key\]/);
    assert.match(stored(), /Incorrect API key/);
    assert.ok(!(result.stdout + result.stderr + stored()).includes(wrong));
  });
}

test("Ctrl-C while the model thinks leaves an episode that resumes", async (t) => {
  const { run, model, path } = workspace(t);
  const busy = { status: 429, headers: { "Retry-After": "100" } };
  const started = (child) => child.stderr.on("data", (text) => text.includes("trying again") && child.kill("SIGINT"));
  const first = await run("mcp-play", ["--world", path("world.json"), "--json", ...(await model("openai", [step, busy]))], { started });
  assert.deepEqual([first.last().status, first.last().tick], ["running", 1]);
  const second = await run("mcp-play", ["--episode", first.last().episode, "--json", ...(await model("openai", [grab]))]);
  assert.deepEqual([second.last().status, second.last().tick], ["won", 2]);
});

test("each seat has its own model", async (t) => {
  const { run, path } = workspace(t);
  const [agent, gem] = world.entities;
  writeFileSync(path("two.json"), JSON.stringify({ ...world, entities: [{ ...agent, id: "ann" }, { ...agent, id: "bob" }, gem] }));
  const say = { calls: [{ tool: "say", arguments: { text: "Go on, Ann." } }] };
  const ann = await mockProvider(t, "anthropic", [step, grab]);
  const bob = await mockProvider(t, "gemini", [say, { calls: [{ tool: "wait" }] }]);
  const seats = ["--seat", `ann=anthropic:m-1@${ann}`, "--seat", `bob=gemini:m-1@${bob}`];
  const result = await run("mcp-play", ["--world", path("two.json"), "--env-file", path("keys"), ...seats]);
  assert.equal(result.code, 0, result.stderr);
  assert.match(result.stdout, /Go on, Ann\./);
});

test("a certificate must be trusted, and for the host that was named", async (t) => {
  const { run, path, at } = workspace(t);
  let requests = 0;
  const generate = async (name, trusted) => {
    const [key, cert] = [path("tls.key"), path("tls.crt")];
    const subject = ["-subj", "/CN=mock", "-addext", `subjectAltName=${name}`];
    execFileSync("openssl", ["req", "-x509", "-newkey", "rsa:2048", "-nodes", "-keyout", key, "-out", cert, ...subject], { stdio: "ignore" });
    const server = createServer({ key: readFileSync(key), cert: readFileSync(cert) }, (request, response) => {
      requests += 1;
      request.resume().on("end", () => response.end(JSON.stringify({ choices: [{ message: { content: brief.text } }] })));
    });
    t.after(() => server.close());
    await once(server.listen(0, "127.0.0.1"), "listening");
    const model = at("openai", `https://127.0.0.1:${server.address().port}`);
    return run("mcp-world", ["generate", "a coin", ...model], { env: trusted ? { SSL_CERT_FILE: cert } : {} });
  };
  assert.match((await generate("IP:127.0.0.1", false)).stderr, /certificate .* was not accepted/);
  assert.match((await generate("DNS:other.example", true)).stderr, /certificate .* was not accepted/);
  assert.equal(requests, 0);
  assert.equal((await generate("IP:127.0.0.1", true)).code, 0);
});
