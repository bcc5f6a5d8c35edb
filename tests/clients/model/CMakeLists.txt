mcp_world_test(model_play mcpworld::play mcpworld::store mcpworld::mock_provider)
add_dependencies(model_play_test mcp-world)
