mcp_world_library(fuzz_targets PUBLIC mcpworld::tools mcpworld::test_support)
if(NOT MCP_WORLD_SANITIZE MATCHES fuzzer)
  target_compile_options(mcpworld_fuzz_targets PRIVATE -O0)
endif()
