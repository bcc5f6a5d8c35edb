mcp_world_library(render
  PUBLIC mcpworld::base mcpworld::world
  PRIVATE PNG::PNG PkgConfig::cgif fmt::fmt)
