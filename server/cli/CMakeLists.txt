# Built from objects, not a library: each command file registers itself, and nothing refers to it.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(mcp-world ${sources})
foreach(part base world formats verify generate store render llm design tools mcp studio)
  target_link_libraries(mcp-world PRIVATE $<TARGET_NAME_IF_EXISTS:mcpworld_${part}>)
endforeach()
