mcp_world_library(play PUBLIC mcpworld::mcp mcpworld::world mcpworld::llm mcpworld::design
  PRIVATE mcpworld::formats mcpworld::verify mcpworld::render)

add_executable(mcp-play main.cpp)
target_link_libraries(mcp-play PRIVATE mcpworld::play)
add_dependencies(mcp-play mcp-world)
