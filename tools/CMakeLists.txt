mcp_world_library(tools PUBLIC mcpworld::mcp mcpworld::store mcpworld::design PRIVATE mcpworld::render)
