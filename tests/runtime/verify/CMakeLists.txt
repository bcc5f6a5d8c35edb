mcp_world_test(verify mcpworld::verify)
