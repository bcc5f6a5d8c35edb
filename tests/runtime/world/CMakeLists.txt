mcp_world_test(world mcpworld::formats)
