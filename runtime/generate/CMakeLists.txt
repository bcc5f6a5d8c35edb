mcp_world_library(generate PUBLIC mcpworld::formats $<TARGET_NAME_IF_EXISTS:mcpworld_verify>)
