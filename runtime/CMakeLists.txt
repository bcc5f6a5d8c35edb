# mcpworld::runtime is all of this folder, for other programs to link.
set(parts base world formats verify generate llm design store render)
list(TRANSFORM parts PREPEND mcpworld_)
add_library(mcpworld_runtime INTERFACE)
add_library(mcpworld::runtime ALIAS mcpworld_runtime)
set_target_properties(mcpworld_runtime PROPERTIES EXPORT_NAME runtime)
target_link_libraries(mcpworld_runtime INTERFACE ${parts})

include(CMakePackageConfigHelpers)
write_basic_package_version_file(mcp-world-config-version.cmake COMPATIBILITY SameMinorVersion)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/mcp-world)
install(TARGETS mcpworld_runtime ${parts} EXPORT mcp-world-targets)
install(EXPORT mcp-world-targets NAMESPACE mcpworld:: DESTINATION ${package_folder})
install(FILES dependencies.cmake mcp-world-config.cmake ${CMAKE_CURRENT_BINARY_DIR}/mcp-world-config-version.cmake
  DESTINATION ${package_folder})
install(DIRECTORY . DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/mcp-world/runtime FILES_MATCHING PATTERN *.h)
