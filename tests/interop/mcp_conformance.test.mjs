// The scenarios of the official conformance suite that need no special tools.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import test from "node:test";

import { serveHttp } from "./mcp_server.mjs";

const inBothEras = ["tools-list", "resources-list", "prompts-list", "dns-rebinding-protection"];
const scenarios = {
  "2025-11-25": [...inBothEras, "server-initialize", "ping"],
  "2026-07-28": [
    ...inBothEras,
    "server-stateless",
    "caching",
    "http-header-validation",
    "sep-2164-resource-not-found",
    "server-sse-multiple-streams",
  ],
};
const suite = join(import.meta.dirname, "node_modules/.bin/conformance");
const exceptions = join(import.meta.dirname, "mcp_conformance_exceptions.yaml");

for (const [revision, names] of Object.entries(scenarios)) {
  test(`conformance with ${revision}`, async (t) => {
    const url = await serveHttp(t);
    for (const name of names) {
      await t.test(name, () => {
        const flags = ["--url", url, "--spec-version", revision, "--scenario", name];
        const run = spawnSync(suite, ["server", ...flags, "--expected-failures", exceptions], { encoding: "utf8" });
        assert.equal(run.status, 0, run.stdout + run.stderr);
        assert.match(run.stdout, /Passed: [1-9]/);
      });
    }
  });
}
