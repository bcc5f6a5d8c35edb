mcp_world_test(llm mcpworld::llm mcpworld::mock_provider)
