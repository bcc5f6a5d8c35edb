mcp_world_test(generate mcpworld::generate)
add_dependencies(generate_test mcp-world)
