// A world as its designer wrote it: plain data, with names resolved to indexes. Every format reads
// into a Spec and the generator builds one; World prepares one for play.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "runtime/world/action.h"
#include "runtime/world/rule.h"
#include "runtime/world/vocabulary.h"

namespace mcpworld {

// An index of Spec::legend.
using TileId = uint8_t;

struct Tile {
  char symbol = '.';   // printable ASCII, never '?'
  std::string name;    // the spec's "tile"
  std::string sprite;  // a terrain of the catalog
  bool walkable = true;
  bool deadly = false;
  bool opaque = false;  // hides what is behind it from a cone

  bool safe() const { return walkable && !deadly; }
  bool operator==(const Tile&) const = default;
};

enum class Movement : uint8_t { grid, facing };
inline constexpr std::array<std::string_view, 2> kMovementNames = {"grid", "facing"};

enum class SightKind : uint8_t { everything, square, cone };
inline constexpr std::array<std::string_view, 3> kSightNames = {"everything", "square", "cone"};

struct Sight {
  SightKind kind = SightKind::everything;
  int extent = 0;  // a square's radius; a cone's size, odd and at least 3
  bool operator==(const Sight&) const = default;
};

// One entry of a switch's `controls`: an openable, or cells with the tile that they swap with.
struct Control {
  EntityId entity = kNoEntity;
  std::vector<Pos> cells;
  TileId tile = 0;
  bool operator==(const Control&) const = default;
};

enum class ScriptKind : uint8_t { idle, sequence, patrol, chase, random };
inline constexpr std::array<std::string_view, 5> kScriptNames = {"idle", "sequence", "patrol", "chase",
                                                                 "random"};

struct Script {
  ScriptKind kind = ScriptKind::idle;
  std::vector<Action> actions;     // sequence
  bool loop = true;                // sequence
  std::vector<Pos> route;          // patrol
  EntityId target = kNoEntity;     // chase; else the nearest agent
  int range = 8;                   // chase
  std::vector<std::string> lines;  // said in turn: when spoken to, and each `every` rounds
  int every = 0;
  bool operator==(const Script&) const = default;
};

struct Rewards {
  double step = 0;
  std::optional<double> win;  // else 1 - 0.9 * tick / max_steps
  double lose = 0;
  bool operator==(const Rewards&) const = default;
};

struct EntitySpec {
  std::string id;
  std::string type;
  std::string asset;
  Components components = kTransform;
  Pos pos = kNowhere;           // kNowhere with a parent, or with kGone
  EntityId parent = kNoEntity;  // the container, or with kHeld the holder
  Flags flags = 0;
  Dir dir = Dir::east;
  std::string color;
  EntityId locked_by = kNoEntity;
  std::vector<Control> controls;
  int capacity = 1;

  std::vector<std::string> tags;
  std::vector<std::string> takes;   // a holder picks up only things with one of these tags, if any
  std::vector<std::string> blocks;  // stands in the way of whoever has one of these tags
  int health = 0;                   // 0: cannot be hurt
  int damage = 0;                   // dealt by it, or added by holding it; an agent's is secret
  std::optional<Script> script;

  // Of an agent. The team is public; the rest is for that agent alone.
  std::string team;
  std::string role;
  std::string briefing;
  std::optional<Sight> sight;
  std::vector<Rule> rules;  // replace the world's
  std::vector<Rule> fail_when;
  std::optional<Rewards> rewards;

  bool has(Components any_of) const { return (components & any_of) != 0; }
  bool is_door() const { return has(kOpenable) && !has(kContainer); }
  bool is_agent() const { return has(kHolder) && !script; }
  bool talks() const { return script && !script->lines.empty(); }
  // An agent's would give an impostor away.
  int shown_damage() const { return is_agent() ? 0 : damage; }
  bool operator==(const EntitySpec&) const = default;
};

struct Counter {
  std::string name;
  int start = 0;
  bool per_agent = false;
  bool shown = false;  // to every agent; of a per-agent counter, each sees its own value
  bool operator==(const Counter&) const = default;
};

enum class ParameterKind : uint8_t { integer, choice, text, entity };
inline constexpr std::array<std::string_view, 4> kParameterNames = {"integer", "choice", "text", "entity"};

struct Parameter {
  std::string name;
  ParameterKind kind = ParameterKind::integer;
  int min = -kMaxCounterValue;
  int max = kMaxCounterValue;
  std::vector<std::string> choices;
  bool operator==(const Parameter&) const = default;
};

struct CustomAction {
  std::string name;
  std::string description;
  std::vector<std::string> users;  // the spec's "for": ids, teams or roles; empty for everyone
  std::vector<Parameter> parameters;
  std::vector<Rule> when;
  std::vector<Effect> effects;
  bool operator==(const CustomAction&) const = default;
};

// Runs at the end of each round in which its conditions hold.
struct Trigger {
  std::vector<Rule> when;
  std::vector<Effect> effects;
  bool once = false;
  bool operator==(const Trigger&) const = default;
};

enum class Order : uint8_t { definition, random, random_agents };
inline constexpr std::array<std::string_view, 3> kOrderNames = {"definition", "random", "random_agents"};

// Whether the first win ends the game for everyone, or each agent plays to its own end.
enum class Ending : uint8_t { first_win, all_done };
inline constexpr std::array<std::string_view, 2> kEndingNames = {"first_win", "all_done"};

struct Spec {
  int width = 0;
  int height = 0;
  std::vector<Tile> legend;
  std::vector<TileId> tiles;  // row by row
  std::vector<EntitySpec> entities;
  std::vector<Rule> rules;      // all must hold to win
  std::vector<Rule> fail_when;  // any one loses, and beats a win

  std::string prompt;   // for the operator
  std::string mission;  // for the players
  std::optional<uint64_t> seed;
  std::optional<int> max_steps;
  Movement movement = Movement::grid;
  Sight sight;

  Order order = Order::definition;
  Ending ending = Ending::first_win;
  bool deal_roles = false;  // each episode is played in with_roles_dealt(); see deal.h
  std::optional<int> earshot;
  std::optional<double> round_seconds;  // after which an absent seat waits
  Rewards rewards;
  std::vector<Counter> counters;
  std::vector<CustomAction> actions;
  std::vector<Trigger> triggers;

  Rect bounds() const { return {{}, width, height}; }
  const Tile& tile_at(Pos pos) const { return legend[tiles[pos.y * width + pos.x]]; }
  bool operator==(const Spec&) const = default;
};

// Orders the legend by symbol and renumbers the tiles, so that a TileId means the same in every
// copy of a world, however it was written. Readers and World do this.
void sort_legend(Spec& spec);

}  // namespace mcpworld
