// usage: node tests/bench/studio_bench.mjs FOLDER
// The median time of the Studio's requests, over HTTP, on a small file and on one with 100,000 episodes.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { Agent, request } from "node:http";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";

const program = join(process.env.MCP_WORLD_BIN, "mcp-world");
const PROMPT = "pull the lever to cross the river, then put the gem in the chest";
const REPEATS = 31;

function field(side) {
  const gem = (index) => ({
    id: `gem${index}`,
    type: "gem",
    asset: "gem",
    x: (index * 37) % side,
    y: 1 + (index % (side - 1)),
  });
  const gems = Array.from({ length: side - 1 }, (_, index) => gem(index));
  return JSON.stringify({
    terrain: { legend: { ",": { tile: "grass", walkable: true } }, map: Array(side).fill(",".repeat(side)) },
    entities: [{ id: "agent", type: "agent", asset: "adventurer", x: 0, y: 0 }, ...gems],
    rules: [{ check: "is_held", args: ["gem0"] }],
    max_steps: 1_000_000,
  });
}

/** Sends `count` copies of one tool call to a server on the file. */
function callTool(flags, name, args, count) {
  const hello = {
    protocolVersion: "2025-06-18",
    capabilities: {},
    clientInfo: { name: "bench", version: "0" },
  };
  const messages = [
    { method: "initialize", params: hello },
    ...Array(count).fill({ method: "tools/call", params: { name, arguments: args } }),
  ];
  const input = messages
    .map((message, id) => JSON.stringify({ jsonrpc: "2.0", id, ...message }) + "\n")
    .join("");
  execFileSync(program, ["serve", ...flags], { input, stdio: ["pipe", "ignore", "inherit"] });
}

async function measure(worlds, episodes) {
  const flags = ["--db", join(process.argv[2], `studio-${episodes}.db`), "--durability", "process"];
  execFileSync(program, ["generate", PROMPT, "--seed", "1", "--count", `${worlds}`, ...flags], {
    stdio: "ignore",
  });
  const server = spawn(program, ["studio", ...flags], { stdio: ["ignore", "pipe", "ignore"] });
  const [home] = (await once(createInterface(server.stdout), "line"))[0].match(/http:\S+/);
  const agent = new Agent({ keepAlive: true });
  async function ask(path, body) {
    const sent = request(`${home}api/${path}`, { agent, method: body === undefined ? "GET" : "POST" }).end(
      body,
    );
    const [response] = await once(sent, "response");
    const answer = await text(response);
    if (response.statusCode !== 200) throw new Error(`${path}: ${answer}`);
    return answer;
  }
  const json = async (path, body) => JSON.parse(await ask(path, body));
  const start = async (spec) => (await json(`start?world=${(await json("load", spec)).world}`, "")).episode;

  try {
    const { world } = await json("generate?seed=1", PROMPT);
    callTool(flags, "start_episode", { world }, episodes);
    const [long, large] = [await start(field(16)), await start(field(256))];
    const actions = Array(100).fill({ tool: "wait", arguments: {} });
    callTool(flags, "act", { episode: long, actions }, 1000);
    const spec = await ask(`spec.json?world=${world}`);
    const work = {
      "totals and live episodes": () => ask("changes"),
      "a page of episodes": () => ask("episodes"),
      "a filter that matches nothing": () => ask("episodes?status=lost"),
      "a search that finds nothing": () => ask("worlds?containing=zebra"),
      "a thumbnail": () => ask(`thumbnail.png?world=${world}`),
      generate: (seed) => ask(`generate?seed=${1e6 + seed}`, PROMPT),
      "verify, with its picture": () => ask("verify", spec),
      "a frame": (tick) => ask(`frame?world=${world}&tick=${tick}`),
      "a frame among 100,000 ticks": (step) => ask(`frame?episode=${long}&tick=${(step * 61_803) % 100_000}`),
      "a frame of 256x256": () => ask(`frame?episode=${large}`),
      "a frame of 256x256, zoomed": () => ask(`frame?episode=${large}&x=100&y=100&width=44&height=34`),
      "400 calls of the log": (step) => ask(`log?episode=${long}&tick=${step * 3000}`),
      "the rows of the latest tick": () => ask(`rows?episode=${long}`),
      "the rows of a past tick": (tick) => ask(`rows?episode=${long}&tick=${tick}`),
    };
    const medians = {};
    for (const [name, run] of Object.entries(work)) {
      const times = [];
      for (let repeat = 0; repeat < REPEATS; ++repeat) {
        const begin = performance.now();
        await run(repeat);
        times.push(performance.now() - begin);
      }
      medians[name] = times.sort((a, b) => a - b)[REPEATS >> 1];
    }
    return { ...medians, stored: (await json("changes")).episodes };
  } finally {
    agent.destroy();
    server.kill();
  }
}

const { stored: few, ...small } = await measure(10, 10);
const { stored: many, ...crowded } = await measure(2000, 100_000);
console.log(`${"Studio, ms; episodes stored:".padEnd(34)}${`${few}`.padStart(10)}${`${many}`.padStart(10)}`);
for (const name of Object.keys(small)) {
  console.log(
    `  ${name.padEnd(32)}${small[name].toFixed(2).padStart(10)}${crowded[name].toFixed(2).padStart(10)}`,
  );
}
