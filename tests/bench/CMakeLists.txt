find_package(benchmark REQUIRED)

add_executable(floor_server EXCLUDE_FROM_ALL floor_server.cpp)
target_link_libraries(floor_server PRIVATE mcpworld::mcp PkgConfig::sqlite3)
add_executable(stdio_bench EXCLUDE_FROM_ALL stdio_bench.cpp worlds.cpp)
target_link_libraries(stdio_bench PRIVATE mcpworld::mcp mcpworld::test_support)
add_executable(http_bench EXCLUDE_FROM_ALL http_bench.cpp worlds.cpp)
target_link_libraries(http_bench PRIVATE mcpworld::mcp mcpworld::test_support)
add_executable(core_bench EXCLUDE_FROM_ALL core_bench.cpp worlds.cpp)
target_link_libraries(core_bench PRIVATE mcpworld::tools mcpworld::test_support benchmark::benchmark_main)

add_custom_target(benchmarks DEPENDS floor_server stdio_bench http_bench core_bench)
set_target_properties(floor_server stdio_bench http_bench core_bench PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
