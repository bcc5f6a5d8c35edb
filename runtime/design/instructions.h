// What a designing model is told. The words that it may use come from the vocabulary's tables,
// the catalog and the brief's schema.
#pragma once

#include <string>

namespace mcpworld {

std::string brief_instructions();
std::string draw_instructions();

}  // namespace mcpworld
