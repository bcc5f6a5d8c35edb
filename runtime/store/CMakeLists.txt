mcp_world_library(store PUBLIC mcpworld::formats PRIVATE PkgConfig::sqlite3)
