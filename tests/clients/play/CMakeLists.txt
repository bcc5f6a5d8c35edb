mcp_world_test(play mcpworld::play)
add_dependencies(play_test mcp-play)
