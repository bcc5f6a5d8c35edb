mcp_world_test(render mcpworld::render)
