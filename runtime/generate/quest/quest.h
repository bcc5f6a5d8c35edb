// A quest is a world without geometry: its pieces, the zones that gates divide them into, and the
// errands that win it. Each gate's key or switch lies in a zone before that gate, which makes the
// quest solvable; and the last zone holds something that the objective needs, which makes every
// gate unavoidable.
#pragma once

#include <string>
#include <vector>

#include "runtime/generate/quest/draft.h"
#include "runtime/world/spec.h"

namespace mcpworld {

inline constexpr int kMaxQuestGates = 100;
inline constexpr int kMaxQuestPieces = 1000;

enum class Part : uint8_t {
  extra,  // the quest can do without it
  hero,
  barrier,  // a door or boulder, standing in a passage
  opener,   // a key or switch
  prop,     // an errand names it
  pushed,   // it starts some pushes away from its target
  peril,    // fatal to touch
};

// An entity that has no place yet. Its index in Quest::pieces is its EntityId.
struct Piece {
  EntitySpec entity;
  std::string name;  // in the draft
  ThingKind kind = ThingKind::item;
  Part part = Part::extra;
  int zone = kNone;
  int opens = kNone;  // the zone that it is the barrier or the opener of
  int near = kNone;
  const TerrainAsset* ground = nullptr;
};

// A zone, and the gate into it.
struct QuestZone {
  ZoneWish wish;
  Obstacle gate = Obstacle::door;
  int barrier = kNone;
  int opener = kNone;
  int worker = 0;  // the hero who can get at the opener
};

constexpr bool carries_thing(StepVerb verb) { return verb == StepVerb::take || is_put(verb); }

// One step of the brief, for one copy of its thing.
struct Errand {
  StepVerb verb = StepVerb::go_to;
  int thing = kNone;
  int target = kNone;
  int step = 0;
  bool undoes = false;  // a toggle that switches the thing off again
};

struct Quest {
  std::vector<Piece> pieces;  // the heroes come first
  int heroes = 1;
  // The first hero's zones, from the start to the last; then a booth for each of the others.
  std::vector<QuestZone> zones;
  int last_zone = 0;
  std::vector<Errand> errands;
  std::vector<Rule> rules;
  std::vector<Rule> fail_when;
  std::vector<Ignored> ignored;

  EntitySpec& entity(int piece) { return pieces[piece].entity; }
  const EntitySpec& entity(int piece) const { return pieces[piece].entity; }
  bool is_within(int piece, int container) const;
  // The piece whose place decides this one's: what it is inside or beside, at any remove.
  int host(int piece) const;
  int add_piece(const DraftThing& thing, std::string_view usual_asset);
};

// What every stage of making a quest works with.
struct QuestContext {
  const Request& request;
  const Setting& setting;
  Rng& rng;
};

// Whether going to it means its very cell, rather than one beside it.
bool can_stand_on(const EntitySpec& entity);

// Throws InputError for a brief that no draw could build.
Quest make_quest(Draft draft, const QuestContext& context);

// The stages of make_quest(), in order.
void cast_pieces(Quest& quest, Draft& draft, const QuestContext& context);
void assign_zones(Quest& quest, const Draft& draft, const QuestContext& context);
void write_objective(Quest& quest, const QuestContext& context);
void add_decoys(Quest& quest, const QuestContext& context);
void color_pieces(Quest& quest, const QuestContext& context);

// Gives each piece its id, once the scenery has joined them.
void name_pieces(Quest& quest);

}  // namespace mcpworld
