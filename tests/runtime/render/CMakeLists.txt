mcp_world_test(render mcpworld::render mcpworld::store)
add_dependencies(render_test mcp-world)
