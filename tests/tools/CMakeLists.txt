mcp_world_test(tools mcpworld::tools mcpworld::render)
add_dependencies(tools_test mcp-world)
