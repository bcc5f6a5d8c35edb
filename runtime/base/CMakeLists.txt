mcp_world_library(base PUBLIC fmt::fmt Threads::Threads
  PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> $<BUILD_INTERFACE:CLI11::CLI11> OpenSSL::Crypto spdlog::spdlog)

set(root ${PROJECT_SOURCE_DIR})
file(GLOB_RECURSE embedded CONFIGURE_DEPENDS RELATIVE ${root}
  ${root}/catalog/*.json ${root}/catalog/*.txt ${root}/catalog/*.xsb
  ${root}/server/*.html ${root}/server/*.css ${root}/server/*.js ${root}/tools/*.html
  ${root}/clients/play/*.html ${root}/clients/play/*.css ${root}/clients/play/*.js)
file(GLOB single CONFIGURE_DEPENDS RELATIVE ${root} ${root}/schema.sql ${root}/docs/spec.md ${root}/docs/brief.md)
list(APPEND embedded ${single})
list(FILTER embedded EXCLUDE REGEX "node_modules")
list(SORT embedded)
list(TRANSFORM embedded PREPEND ${root}/ OUTPUT_VARIABLE embedded_paths)
add_custom_command(OUTPUT embedded_table.cpp
  COMMAND ${CMAKE_COMMAND} -DROOT=${root} "-DFILES=${embedded}" -DVERSION=${PROJECT_VERSION}
          -P ${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake
  DEPENDS embed.cmake ${embedded_paths} VERBATIM)
target_sources(mcpworld_base PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/embedded_table.cpp)
# CLI11 runs once per process, and optimising it would double the time that this target takes.
set_source_files_properties(options.cpp PROPERTIES COMPILE_OPTIONS -Og)
