// Writes a Spec in the spec format.
#pragma once

#include <string>

#include "runtime/base/json_writer.h"
#include "runtime/world/spec.h"

namespace mcpworld {

// Compact and canonical: equal specs give equal text, and reading it gives the same spec.
std::string write_spec(const Spec& spec);

// A world's id: a hash of what write_spec() gave.
std::string world_id(std::string_view spec_text);

// The members "check" and "args", into an object that the caller has begun.
void write_rule_members(JsonWriter& out, const Spec& spec, const Rule& rule,
                        const CustomAction* within = nullptr);
// {"name", "type", and "min", "max" or "choices"}
void write_parameter(JsonWriter& out, const Parameter& parameter);
// {"kind", "radius" or "size"}
void write_sight(JsonWriter& out, Sight sight);

// [x, y]
inline JsonWriter& write_pos(JsonWriter& out, Pos pos) {
  return out.begin_array().value(pos.x).value(pos.y).end_array();
}

}  // namespace mcpworld
