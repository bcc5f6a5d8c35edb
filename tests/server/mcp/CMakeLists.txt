mcp_world_test(mcp mcpworld::mcp)
