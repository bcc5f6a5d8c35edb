mcp_world_test(base mcpworld::base)
