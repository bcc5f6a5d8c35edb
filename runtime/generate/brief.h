// A brief says what a world is about and holds no coordinates; generate.h decides where everything
// goes. Every field is optional, and whatever is left open is drawn from the seed. docs/brief.md
// describes the JSON form.
//
// Things are known by name. A name that `things` does not declare declares itself: "red_key" is
// one key, coloured red. A noun that the catalog lacks stays as the type and gets the nearest asset.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace mcpworld {

inline constexpr int kMinBriefSide = 5;
inline constexpr int kMaxBriefSide = 256;
inline constexpr int kMaxBriefRooms = 400;
inline constexpr int kMaxBriefCount = 50;  // copies of one thing or gate
inline constexpr int kMaxBriefItems = 64;  // entries of one list
inline constexpr int kMaxBriefHeroes = 6;
inline constexpr int kMaxBriefSteps = 10000;
inline constexpr int kMaxBriefNameBytes = 40;
// As a count: "some", as many as suit the world, and at least two.
inline constexpr int kSeveral = 0;
// The hero of a brief that names none.
inline constexpr std::string_view kUnnamedHero = "agent";

enum class Layout : uint8_t { rooms, maze, cave, outdoors, river, islands, warehouse };
inline constexpr std::array<std::string_view, 7> kLayoutNames = {"rooms", "maze",    "cave",     "outdoors",
                                                                 "river", "islands", "warehouse"};

enum class Difficulty : uint8_t { easy, medium, hard, expert };
inline constexpr std::array<std::string_view, 4> kDifficultyNames = {"easy", "medium", "hard", "expert"};

// A thing that no step or gate names is scenery.
struct BriefThing {
  std::string name;     // "coin", "red_key": how steps and gates refer to it, and its id in the world
  std::string type;     // the noun; by default the name without its colour
  std::string color;    // by default the colour in the name, if any
  int count = 1;        // a step on several copies is a step on each
  std::string inside;   // the name of the container that it starts in
  std::string near;     // the name of a thing that it starts beside
  std::string terrain;  // the terrain that it stands on
  bool locked = false;  // a container that needs a key
  std::string key;      // the name of that key, which implies `locked`; by default one is added

  bool operator==(const BriefThing&) const = default;
};

enum class Obstacle : uint8_t {
  locked_door,  // opens for whoever holds its key
  door,         // opens for anyone
  switch_door,  // opened from afar by a switch
  drawbridge,   // a switch lays a bridge over `terrain`
  bridge,       // a standing bridge is the only way over `terrain`
  boulder,      // has to be pushed out of the way
  hazard,       // a field of deadly `terrain` with a safe way through
};
inline constexpr std::array<std::string_view, 7> kObstacleNames = {
    "locked_door", "door", "switch_door", "drawbridge", "bridge", "boulder", "hazard"};

// An obstacle that cannot be avoided. Gates are met in the order listed.
struct BriefGate {
  Obstacle kind = Obstacle::locked_door;
  int count = 1;        // that many in a row, each with its own key or switch
  std::string thing;    // the name of the door or boulder: "blue_door", "gate"
  std::string opener;   // the name of its key or switch: "key", "lever"
  std::string terrain;  // what a bridge spans or a hazard is made of: water and lava by default
  std::string guards;   // the name of a thing behind it; by default what the last step ends at

  bool operator==(const BriefGate&) const = default;
};

enum class StepVerb : uint8_t { go_to, take, put_in, put_on, put_next_to, open, close, toggle, push_onto };
inline constexpr std::array<std::string_view, 9> kStepVerbNames = {
    "go_to", "take", "put_in", "put_on", "put_next_to", "open", "close", "toggle", "push_onto"};

// What a step implies needs no step of its own: put_in takes the thing and opens the container.
// A thing gains the components that its steps need, so anything can be taken, filled or pushed.
struct BriefStep {
  StepVerb verb = StepVerb::go_to;
  std::string thing;
  std::string target;  // where it is put, or pushed (by default onto a target)

  bool operator==(const BriefStep&) const = default;
};

enum class Objective : uint8_t {
  all,       // every step is done; order matters only where a later step undoes an earlier one
  in_order,  // every step is done, in the order listed
  any,       // one step is enough
};
inline constexpr std::array<std::string_view, 3> kObjectiveNames = {"all", "in_order", "any"};

constexpr std::string_view name_of(Layout layout) { return kLayoutNames[static_cast<int>(layout)]; }
constexpr std::string_view name_of(Difficulty level) { return kDifficultyNames[static_cast<int>(level)]; }
constexpr std::string_view name_of(Obstacle kind) { return kObstacleNames[static_cast<int>(kind)]; }
constexpr std::string_view name_of(StepVerb verb) { return kStepVerbNames[static_cast<int>(verb)]; }
constexpr std::string_view name_of(Objective form) { return kObjectiveNames[static_cast<int>(form)]; }

constexpr bool is_put(StepVerb verb) {
  return verb == StepVerb::put_in || verb == StepVerb::put_on || verb == StepVerb::put_next_to;
}

constexpr bool has_switch(Obstacle kind) {
  return kind == Obstacle::switch_door || kind == Obstacle::drawbridge;
}
constexpr bool has_door(Obstacle kind) {
  return kind == Obstacle::locked_door || kind == Obstacle::door || kind == Obstacle::switch_door;
}
constexpr bool has_terrain(Obstacle kind) { return !has_door(kind) && kind != Obstacle::boulder; }

struct Brief {
  std::string theme;                  // "dungeon", "desert": chooses terrain, scenery and layout
  std::optional<Layout> layout;       // a maze's walls are the first of `terrains` that is not safe to walk
  std::vector<std::string> terrains;  // each is on the map; the first safe one is the main ground
  std::vector<std::string> without;   // terrains and types of things that must not appear
  std::optional<int> width;
  std::optional<int> height;
  std::optional<int> rooms;
  std::optional<Difficulty> difficulty;
  std::optional<int> min_steps;  // bounds on the length of the plan
  std::optional<int> max_steps;

  std::vector<std::string> heroes;  // a noun each; with two or more, the world needs every one of them
  std::vector<BriefThing> things;
  std::vector<BriefGate> gates;
  std::vector<BriefStep> steps;  // with none, a quest is made up to suit the difficulty
  Objective objective = Objective::all;
  std::vector<std::string> avoid;  // deadly terrains in the way, and things that it is fatal to touch

  bool facing = false;             // turn and walk forward, rather than move in four directions
  std::optional<int> view_radius;  // sight ends this many cells away
  std::optional<int> view_cone;    // sight is a cone of this size ahead: odd, and 7 in MiniGrid

  bool operator==(const Brief&) const = default;
};

// A part of a prompt or brief that a world does not honour.
struct Ignored {
  std::string part;
  std::string why;

  bool operator==(const Ignored&) const = default;
};

}  // namespace mcpworld
