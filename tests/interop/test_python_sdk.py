"""The official Python MCP SDK, which mcp-agent is built on, wins a world."""

import asyncio
import json
import os
import subprocess

from mcp import ClientSession, StdioServerParameters
from mcp.client.stdio import stdio_client

SERVER = os.path.join(os.environ["MCP_WORLD_BIN"], "mcp-world")
PROMPT = "grab the key, open the door, and reach the exit_sign"


async def play(plan):
    server = StdioServerParameters(command=SERVER, args=["serve", "--db", ":memory:"])
    async with stdio_client(server) as streams, ClientSession(*streams) as session:
        await session.initialize()
        assert {"observe", "move", "generate_world"} <= {
            tool.name for tool in (await session.list_tools()).tools
        }
        started = await session.call_tool("generate_world", {"prompt": PROMPT, "seed": 7})
        episode = {"episode": started.structuredContent["episode"]}
        for call in plan:
            result = await session.call_tool(call["tool"], call["arguments"] | episode)
            assert result.structuredContent["ok"], result.content[0].text
        return (await session.call_tool("get_success", episode)).structuredContent


def test_the_python_sdk_wins_a_generated_world():
    command = [SERVER, "generate", PROMPT, "--seed=7", "--json", "--db=:memory:"]
    plan = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)["plan"]
    ending = asyncio.run(play(plan))
    assert (ending["status"], ending["tick"]) == ("won", len(plan))
