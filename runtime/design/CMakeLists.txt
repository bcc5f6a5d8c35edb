mcp_world_library(design PUBLIC mcpworld::generate mcpworld::verify mcpworld::llm)
