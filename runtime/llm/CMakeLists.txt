mcp_world_library(llm PUBLIC mcpworld::base PRIVATE httplib::httplib)
