// A server on the official TypeScript SDK whose one tool does nothing: the benchmarks' peer.
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";

const server = new McpServer({ name: "idle", version: "1" });
server.registerTool("move", { description: "Does nothing" }, () => ({ content: [{ type: "text", text: "ok" }] }));
await server.connect(new StdioServerTransport());
