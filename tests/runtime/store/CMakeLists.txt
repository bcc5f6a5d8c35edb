mcp_world_test(store mcpworld::store SQLite::SQLite3)
