"""Reinforcement-learning environments that play mcp-world over MCP. The rules live in the server."""

import gymnasium

from mcp_world.codec import ACTIONS
from mcp_world.connection import Connection, ServerError, ToolError
from mcp_world.env import WorldEnv
from mcp_world.parallel import ParallelWorldEnv
from mcp_world.task import Task
from mcp_world.vector import VectorWorldEnv

__all__ = [
    "ACTIONS",
    "Connection",
    "ParallelWorldEnv",
    "ServerError",
    "Task",
    "ToolError",
    "VectorWorldEnv",
    "WorldEnv",
]

gymnasium.register("McpWorld-v0", "mcp_world:WorldEnv", vector_entry_point="mcp_world:VectorWorldEnv")
