mcp_world_test(studio mcpworld::studio mcpworld::render)
add_dependencies(studio_test mcp-play)
