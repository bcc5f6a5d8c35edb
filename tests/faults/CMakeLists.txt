mcp_world_test(faults mcpworld::mcp mcpworld::store)
add_dependencies(faults_test mcp-world)
