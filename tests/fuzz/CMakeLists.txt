add_subdirectory(targets)
mcp_world_test(fuzz mcpworld::fuzz_targets)

# Only clang has libFuzzer. Elsewhere the target is declared for the linters, and never built.
add_executable(fuzzer EXCLUDE_FROM_ALL driver/main.cpp)
target_link_libraries(fuzzer PRIVATE mcpworld::fuzz_targets)
target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
