mcp_world_test(golden mcpworld::generate)
