mcp_world_library(play PUBLIC mcpworld::mcp mcpworld::world mcpworld::llm
  PRIVATE mcpworld::formats mcpworld::verify mcpworld::render mcpworld::design)
