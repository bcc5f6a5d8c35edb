mcp_world_test(eval mcpworld::play mcpworld::generate mcpworld::formats mcpworld::mock_provider PkgConfig::sqlite3)
add_dependencies(eval_test mcp-play)
