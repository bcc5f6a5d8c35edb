mcp_world_test(formats mcpworld::formats)
