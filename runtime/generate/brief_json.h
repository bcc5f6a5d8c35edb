// A brief as JSON: the form that models write and that `--brief` reads.
#pragma once

#include <string>

#include "runtime/base/fields.h"
#include "runtime/base/json.h"
#include "runtime/generate/brief.h"

namespace mcpworld {

// Adds every fault to `diagnostics`; the result means something only if there is none.
Brief read_brief(const Json& json, Diagnostics& diagnostics);
// Throws InputError with every fault. Fields that a brief does not have are added to `ignored`.
Brief read_brief(const Json& json, std::vector<Ignored>& ignored);

// Compact, and without the fields that have their default value.
std::string brief_json(const Brief& brief);

// [{"part", "why"}]
std::string ignored_json(const std::vector<Ignored>& ignored);

// A JSON Schema with neither $ref nor oneOf, which some model providers refuse.
std::string brief_schema();

}  // namespace mcpworld
