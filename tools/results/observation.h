// What `observe` answers: everything that one agent may know, gathered once and then written both as
// text for a model and as JSON for a program. Either is enough to play.
#pragma once

#include <optional>

#include "runtime/world/view.h"
#include "tools/results/objective.h"

namespace mcpworld::tools {

// A larger map is shown through a window of this size.
inline constexpr int kWindowSide = 64;
// Hosts cut long results, so the window is halved while a block of its size starts with more things than
// this.
inline constexpr size_t kCrowdInWindow = 400;
inline constexpr int kSmallestWindowSide = 16;
// The text lists the nearest this many; the JSON lists all.
inline constexpr size_t kMaxEntitiesInText = 150;

// The window's centre; the agent's own column and row by default.
struct Focus {
  std::optional<int> x;
  std::optional<int> y;
};

struct Observation {
  explicit Observation(const Player& observer, Focus focus = {});

  // The entity's `locked_by`, if that is in view.
  EntityId seen_key(EntityId lock) const;
  // The part of a switch's `controls` that is in view. A tile is what the next toggle would lay.
  std::vector<Control> seen_controls(EntityId lever) const;

  Player player;
  View view;
  bool windowed = false;  // the agent could see more than `view` holds
  Goals goals;
  std::vector<std::string> available;  // "move up", "pick gem"
  std::vector<int> custom_actions;     // indexes of Spec::actions
  std::vector<Message> messages;
  std::vector<std::pair<std::string_view, int>> counters;  // the shown ones
  std::string last_refusal;                                // empty if the last action worked
};

// The members of the result, into an object that the caller has begun.
void write_observation(JsonWriter& out, const Observation& observation);
std::string observation_text(const Observation& observation);

// One of `entities`, as an object left open for more members.
void begin_entity(JsonWriter& out, const World& world, const SeenEntity& seen);

}  // namespace mcpworld::tools
