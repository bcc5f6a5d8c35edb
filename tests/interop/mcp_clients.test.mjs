// The official TypeScript clients of both eras win worlds on both transports. They check each result
// against its tool's output schema themselves.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";

import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { Client as LegacyClient } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport as LegacyStdio } from "@modelcontextprotocol/sdk/client/stdio.js";
import { StreamableHTTPClientTransport as LegacyHttp } from "@modelcontextprotocol/sdk/client/streamableHttp.js";

import { program, serveArguments, serveHttp } from "./mcp_server.mjs";

const identity = { name: "interop", version: "1" };
const kits = {
  "sdk 1, with a handshake": {
    client: () => new LegacyClient(identity),
    Stdio: LegacyStdio,
    Http: LegacyHttp,
    call: (client, params, options) => client.callTool(params, undefined, options),
  },
  "client 2, stateless": {
    client: () => new Client(identity, { versionNegotiation: { mode: { pin: "2026-07-28" } } }),
    Stdio: StdioClientTransport,
    Http: StreamableHTTPClientTransport,
    call: (client, params, options) => client.callTool(params, options),
  },
};
const transports = {
  stdio: (kit) => new kit.Stdio({ command: program, args: serveArguments }),
  http: async (kit, t) =>
    new kit.Http(new URL(await serveHttp(t, "--token", "open-sesame")), {
      requestInit: { headers: { Authorization: "Bearer open-sesame" } },
    }),
};
const worlds = [join(import.meta.dirname, "../fixtures/vault.json")];
const outsideCase = join(process.env.MCP_WORLD_CASES ?? "", "seed-example.json");
if (existsSync(outsideCase)) worlds.push(outsideCase);

async function win(call, file) {
  const { plan } = JSON.parse(execFileSync(program, ["verify", file, "--json"], { encoding: "utf8" }));
  const { episode } = await call("load_world", { spec: JSON.parse(readFileSync(file, "utf8")) });
  assert.ok((await call("get_objective", { episode })).clauses.length > 0);
  for (const step of plan) {
    assert.equal((await call("observe", { episode })).status, "running");
    assert.ok((await call(step.tool, { ...step.arguments, episode })).ok);
  }
  const score = await call("get_success", { episode });
  assert.deepEqual([score.success, score.tick], [true, plan.length]);
}

for (const [kitName, kit] of Object.entries(kits)) {
  for (const [transportName, transport] of Object.entries(transports)) {
    test(`${kitName}, on ${transportName}`, async (t) => {
      const client = kit.client();
      await client.connect(await transport(kit, t));
      t.after(() => client.close());
      const { tools } = await client.listTools();
      assert.ok(tools.some((tool) => tool.name === "move" && tool.outputSchema));
      const call = async (name, args, options) => {
        const result = await kit.call(client, { name, arguments: args }, options);
        assert.ok(!result.isError, result.content[0].text);
        return result.structuredContent;
      };

      for (const file of worlds) await t.test(`wins ${file}`, () => win(call, file));

      await t.test("generates a world, and sees it as a picture", async () => {
        const progress = [];
        const onprogress = (report) => progress.push(report.progress);
        const { episode } = await call("generate_world", { prompt: "put the gem in the crate" }, { onprogress });
        // On stdio a client may drop the reports that arrive in one read with the result.
        if (transportName === "http") assert.ok(progress.length > 0);
        assert.equal((await call("act", { episode, actions: [{ tool: "wait" }] })).tick, 1);
        const { content } = await kit.call(client, { name: "observe", arguments: { episode, image: true } });
        assert.equal(Buffer.from(content[1].data, "base64").toString("latin1", 1, 4), "PNG");
      });

      await t.test("reads every resource and prompt", async () => {
        const { resources } = await client.listResources();
        assert.ok(resources.length > 0);
        for (const { uri } of resources) assert.ok((await client.readResource({ uri })).contents[0].text);
        assert.ok((await client.getPrompt({ name: "play" })).messages[0].content.text);
      });

      await t.test("gets a readable error for bad arguments", async () => {
        const result = await kit.call(client, { name: "move", arguments: { direction: "sideways" } });
        assert.ok(result.isError);
        assert.match(result.content[0].text, /one of: .*left/);
      });
    });
  }
}
