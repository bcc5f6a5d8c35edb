mcp_world_test(store mcpworld::store PkgConfig::sqlite3)
