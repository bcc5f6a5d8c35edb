mcp_world_library(mock_provider PUBLIC mcpworld::base PRIVATE httplib::httplib)
target_compile_options(mcpworld_mock_provider PRIVATE -O0)

add_executable(mock-provider main.cpp)
set_target_properties(mock-provider PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
target_link_libraries(mock-provider PRIVATE mcpworld::mock_provider)
