mcp_world_library(test_support PUBLIC mcpworld::formats)
target_compile_options(mcpworld_test_support PRIVATE -O0)
set_source_files_properties(paths.cpp PROPERTIES COMPILE_DEFINITIONS
  "SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\";BIN_DIR=\"${CMAKE_RUNTIME_OUTPUT_DIRECTORY}\"")
