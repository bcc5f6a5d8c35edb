mcp_world_library(formats PUBLIC mcpworld::world)
