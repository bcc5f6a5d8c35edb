// What a prompt says, before it is fitted to a brief: the things it mentions and what is done to them.
#pragma once

#include <algorithm>
#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/generate/prompt/reader.h"
#include "runtime/world/catalog.h"

namespace mcpworld::prompt {

// Whatever "it" can refer to. Props refer to each other by their place in Story::props.
using PropId = int;
inline constexpr PropId kNoProp = -1;

struct Prop {
  enum class Sort : uint8_t { thing, terrain, place, hero };

  Sort sort = Sort::thing;
  std::string_view source;
  std::string name;   // "rusty_key"; of a terrain, the catalog's name
  std::string type;   // "key"
  std::string asset;  // empty for a noun that the catalog lacks
  std::string color;
  std::optional<ThingKind> kind;
  int count = 1;

  bool indefinite = false;  // first named as "a key"
  bool locked = false;
  bool obstacle = false;  // it is crossed, or stands in the way
  bool bridged = false;
  bool wanted = false;  // the quest ends with it, though no verb says so
  bool carried = false;
  bool avoided = false;
  bool decoy = false;
  bool used = false;  // a key that is said to be used or needed, whether or not a lock is named
  bool at_start = false;
  bool kept = false;           // "with the key in hand"
  bool opens_by_deed = false;  // "put the gem on the altar to open the gate"
  bool one_of_many = false;    // "three levers; one opens the door"
  bool one_each = false;       // "its own key": there is one for each of a group
  int met = 0;                 // orders the props by when the hero deals with them

  PropId inside = kNoProp;
  PropId ground = kNoProp;
  PropId near = kNoProp;
  PropId opener = kNoProp;
  PropId guards = kNoProp;

  bool operator==(const Prop&) const = default;

  bool is_thing() const { return sort == Sort::thing; }
  bool is(ThingKind which) const { return is_thing() && kind == which; }
  bool is_bridge() const { return sort == Sort::terrain && name == "bridge"; }
  // Water, lava or a chasm: something that a bridge can span.
  bool is_gap() const;
  bool is_being() const { return sort == Sort::hero || is(ThingKind::hero) || is(ThingKind::creature); }
  // Small enough that finding it means taking it.
  bool is_portable() const;
  // A goal, a flag, a way out.
  bool is_destination() const;
  // A house or a castle, as a thing or as a place.
  bool is_building() const;
  bool is_surface() const { return !asset.empty() && (catalog().thing(asset)->components & kSurface) != 0; }
  // A lever or a button, which is there to work something, unlike a torch or a bell.
  bool is_control() const { return asset == "lever" || asset == "switch" || asset == "button"; }
};

struct Event {
  // With no verb, the hero only gets past the thing: a river, a boulder.
  std::optional<StepVerb> verb;
  PropId thing = kNoProp;
  PropId target = kNoProp;
  int time = 0;
  bool vague = false;        // "go into the cave": it counts only if nothing follows
  bool alternative = false;  // joined to the one before by "or"
};

struct Story {
  Brief brief;  // the setting alone, until the plot is added
  std::vector<Ignored> ignored;
  std::deque<Prop> props;     // references to a prop stay valid as others are added
  std::vector<Event> events;  // in the order in which they happen
  bool usable = false;
  bool ordered = false;
  bool cooperative = false;
  std::string themed_by;  // the noun that gave the theme

  PropId size() const { return static_cast<PropId>(props.size()); }
  bool is_opener(PropId id) const { return std::ranges::find(props, id, &Prop::opener) != props.end(); }
  bool in_event(PropId id) const;

  void ignore(std::string_view source, std::string_view why);
  // A thing or terrain that the prompt implies without naming it; one that it has named if there is one.
  PropId implied(Prop::Sort sort, const std::string& name);
  PropId add(Prop prop);
  // A thing that stands for a named place, which is then seen from outside.
  PropId as_landmark(PropId place);
  // What was said of "the doors" is now said of each of them.
  void replace_group(PropId group, const std::vector<PropId>& members);
  // The last prop that passes `test`.
  template <typename Test>
  PropId latest(Test test) const {
    return static_cast<PropId>(props.rend() - std::find_if(props.rbegin(), props.rend(), test)) - 1;
  }
};

void add_once(std::vector<std::string>& names, const std::string& name);
bool has(const std::vector<std::string>& names, std::string_view name);
// "way out" is "way_out".
std::string as_name(std::string text);
// "rusty_key" has "key".
bool has_word(const std::string& name, const std::string& word);

}  // namespace mcpworld::prompt
