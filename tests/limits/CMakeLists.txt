mcp_world_test(limits mcpworld::mcp)
add_dependencies(limits_test mcp-world)
string(COMPARE NOTEQUAL "${MCP_WORLD_SANITIZE}" "" sanitized)
target_compile_definitions(limits_test PRIVATE SANITIZED=${sanitized})
