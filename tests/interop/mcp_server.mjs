// Starts the built server for the tests of MCP clients.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";

export const program = join(process.env.MCP_WORLD_BIN, "mcp-world");
export const serveArguments = ["serve", "--db", ":memory:"];

/** Serves HTTP on a free loopback port until the test ends, and returns the URL. */
export async function serveHttp(test, ...flags) {
  const server = spawn(program, [...serveArguments, "--http", "0", ...flags], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  const ended = once(server, "exit");
  test.after(() => (server.kill(), ended));
  for await (const line of createInterface(server.stdout)) return line.replace("listening on ", "");
  throw new Error("the server ended before it listened");
}
