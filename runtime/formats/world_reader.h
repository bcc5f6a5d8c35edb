// Reads a world in any of the three formats: spec, scene or Sokoban XSB.
#pragma once

#include <optional>
#include <string_view>

#include "runtime/base/fields.h"
#include "runtime/world/spec.h"

namespace mcpworld {

// The world is well formed if there are no errors. Otherwise `spec` holds what could be read, so
// that placement can be checked too: the map may be empty, an entity with no usable place is at
// kNowhere, and no World may be made of it.
struct Reading {
  Spec spec;
  Diagnostics diagnostics;
  std::vector<std::string> places;  // where the file has each entity, unless that is in "entities"
};

// `level` picks one of an XSB file's levels, from 0. Throws InputError for text that is in none of
// the formats, and for a level that is not there.
Reading read_world(std::string_view text, std::optional<int> level = std::nullopt);
// A spec or a scene; or a string that holds any of the three.
Reading read_world(const Json& json);

// Reads what write_spec() wrote, whether or not this process's catalog has its assets. Throws InputError.
Spec read_stored_spec(std::string_view text);

// The value of --view: "everything", "cone", "cone:SIZE", "square", "square:RADIUS", or a spec's
// "view" object as JSON. Throws InputError.
Sight read_sight(std::string_view text);

}  // namespace mcpworld
