// Starts the mock model provider. Importing this also clears every provider's key and address from
// the environment, so that neither an SDK nor a child process can use the developer's own.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";

for (const name of Object.keys(process.env)) {
  if (/^(ANTHROPIC|OPENAI|GOOGLE|GEMINI)_|_API_KEY$/.test(name)) delete process.env[name];
}

export const KEY = "sk-mock-0123456789abcdef";

/** Gives the mock's address; it stops when the test `t` ends. */
export async function mockProvider(t, format, script) {
  const program = join(process.env.MCP_WORLD_BIN, "../tests/bin/mock-provider");
  const child = spawn(program, [format, JSON.stringify(script), KEY], { stdio: ["pipe", "pipe", "inherit"] });
  t.after(() => child.stdin.end());
  await once(child, "spawn");
  const [url] = await once(createInterface(child.stdout), "line");
  return url;
}
