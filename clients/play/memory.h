// What observations have shown of a world, kept as a Spec of how things stand now. Cells never seen
// are solid; an entity that is only named, or is no longer where it was, is kGone. An entity keeps
// its index for good.
#pragma once

#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "runtime/base/json.h"
#include "runtime/world/world.h"

namespace mcpworld::play {

inline constexpr TileId kUnknownTile = 0;

// What is known of an entity beyond its EntitySpec.
struct Lore {
  struct Swap {
    TileId one;
    TileId other;
  };

  bool searched = false;         // a container that has been seen open
  bool resists = false;          // it would not open when it seemed that it should
  std::set<EntityId> seen_with;  // of a lock: these were in view with it and not named as its key
  std::set<EntityId> doors;      // that a switch works
  std::map<int, Swap> swaps;     // by cell
  int flips = 0;
  int flipped_at = -1;  // a tick
};

class Memory {
 public:
  struct Changes {
    bool terrain = false;   // cells were seen for the first time
    bool surprise = false;  // something is new, or not as remembered
  };

  // Throws Error for a result of `observe` that cannot be read.
  void take_in(const Json& observation);
  // What has changed since the last call.
  Changes take_changes() { return std::exchange(changes_, {}); }
  // Takes over what the rules say an action did, in view or not. `world` was made from this memory.
  void assume(const World& world, const State& state);

  // Adds a kGone entity if the name is new.
  EntityId named(std::string_view id);

  const Spec& spec() const { return spec_; }
  Lore& lore(EntityId id) { return lore_[id]; }
  const Lore& lore(EntityId id) const { return lore_[id]; }
  EntityId entity_count() const { return static_cast<EntityId>(lore_.size()); }
  int tick() const { return tick_; }
  // The tick at which the cell was last in view, or -1.
  int seen_at(Pos pos) const { return seen_at_[spec_.bounds().index(pos)]; }
  // An unseen cell into which a push has failed.
  void note_no_room(Pos pos) { no_room_.insert(spec_.bounds().index(pos)); }
  bool has_no_room(Pos pos) const { return no_room_.contains(spec_.bounds().index(pos)); }
  // Of the entity or what carries it; kNowhere if it is gone.
  Pos place_of(EntityId id) const;

 private:
  void begin(const Json& observation);
  TileId tile_for(char symbol, const Json& legend);
  std::vector<int> take_in_terrain(const Json& observation);
  EntityId take_in_entity(const Json& seen, const Json& observation);
  void take_in_controls(EntityId lever, const Json& controls, const Json& legend);
  void forget_missing(const std::vector<EntityId>& seen, const std::vector<int>& cells);
  Lore* only_switch_flipped_since(int tick);

  Spec spec_;
  std::vector<Lore> lore_;
  std::map<std::string, EntityId, std::less<>> ids_;
  std::vector<int> seen_at_;
  std::set<int> no_room_;
  int tick_ = 0;
  Changes changes_;
};

// From a JSON [x, y].
Pos read_pos(const Json& pair);

}  // namespace mcpworld::play
