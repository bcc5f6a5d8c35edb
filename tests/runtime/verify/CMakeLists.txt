mcp_world_test(verify mcpworld::verify)
# The brute force plays millions of rounds.
set_source_files_properties(random_worlds.cpp PROPERTIES COMPILE_OPTIONS -O1)
add_dependencies(verify_test mcp-world)
