mcp_world_library(store PUBLIC mcpworld::formats PRIVATE SQLite::SQLite3)
