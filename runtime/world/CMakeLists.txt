mcp_world_library(world PUBLIC mcpworld::base)
