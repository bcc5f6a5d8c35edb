mcp_world_test(prompt mcpworld::generate)
