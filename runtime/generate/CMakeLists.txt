mcp_world_library(generate PUBLIC mcpworld::base)
