find_package(PNG REQUIRED)
pkg_check_modules(cgif REQUIRED IMPORTED_TARGET GLOBAL cgif)

mcp_world_library(render
  PUBLIC mcpworld::base mcpworld::world
  PRIVATE PNG::PNG PkgConfig::cgif fmt::fmt)
