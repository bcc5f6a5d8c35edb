mcp_world_library(mcp PUBLIC mcpworld::base PRIVATE httplib::httplib)
