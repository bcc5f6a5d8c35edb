mcp_world_test(limits mcpworld::mcp)
add_dependencies(limits_test mcp-world)
