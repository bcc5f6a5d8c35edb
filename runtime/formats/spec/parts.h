// The parts of the spec reader, and what they share while they fill in one Spec.
#pragma once

#include <map>
#include <string>

#include "runtime/formats/world_reader.h"

namespace mcpworld {

// Coordinates may be off the map, which the placement check explains better than a range could.
inline constexpr int kFurthestCoordinate = 9999;

struct SpecDraft : Reading {
  bool any_asset = false;
  std::map<std::string, EntityId, std::less<>> ids;
  std::map<std::string, TileId, std::less<>> symbols;  // as the legend wrote them
  int rule_count = 0;
  int walking_checks = 0;

  // The entity that `value` names; else kNoEntity, with an error at `place`.
  EntityId entity_named(const Json& value, std::string_view place);
};

Reading read_spec(const Json& json, bool any_asset);

void read_terrain(Fields& top, SpecDraft& draft);

// Ids come first, since anything may refer to an entity that is defined later.
void read_entity_ids(const Json& entities, SpecDraft& draft);
void read_entities(const Json& entities, SpecDraft& draft);

// Counters, custom actions and triggers.
void read_declarations(Fields& top, SpecDraft& draft);

// Which "$" terms, and whether in_order, may be used.
struct RuleScope {
  bool objective = false;
  bool actor = false;
  bool each = false;
  const CustomAction* action = nullptr;
  int depth = 0;
};
std::vector<Rule> read_rules(Fields& fields, std::string_view name, SpecDraft& draft, const RuleScope& scope);
std::vector<Effect> read_effects(Fields& fields, SpecDraft& draft, const RuleScope& scope);

// Values that specs and scenes have in common. Each is empty if the field is missing or at fault.
std::optional<Pos> read_pos(const Json& value, std::string_view place, Diagnostics& diagnostics);
std::optional<Dir> read_dir(Fields& fields);
std::optional<Sight> read_view(Fields& fields);
std::optional<Rewards> read_rewards(Fields& fields);
// One printable line that is not empty.
std::optional<std::string> read_name(Fields& fields, std::string_view name);
std::vector<std::string> read_names(Fields& fields, std::string_view name);
// Free text, made printable; empty if missing.
std::string read_prose(Fields& fields, std::string_view name);
// Fields that people write for something that is spelt otherwise. Passing over one would quietly leave
// a door unlocked, so each is an error unless it is false. `object` is the one that `fields` reads.
struct Misnomer {
  std::string_view name;
  std::string_view remedy;
};
void refuse_misnomers(Fields& fields, const Json& object, std::span<const Misnomer> misnomers);
// In lower case, with "gray" as "grey".
std::string canonical_color(std::string_view color);

}  // namespace mcpworld
