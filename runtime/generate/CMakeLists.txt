mcp_world_library(generate PUBLIC mcpworld::formats mcpworld::verify)
