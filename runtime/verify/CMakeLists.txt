mcp_world_library(verify PUBLIC mcpworld::world mcpworld::formats)
