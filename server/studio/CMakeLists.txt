mcp_world_library(studio PUBLIC mcpworld::tools PRIVATE mcpworld::render)
