mcp_world_test(design mcpworld::design mcpworld::mock_provider)
