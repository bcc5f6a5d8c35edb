#include "runtime/generate/prompt/story.h"

#include "runtime/base/text.h"

namespace mcpworld::prompt {

bool Prop::is_gap() const {
  const TerrainAsset* terrain = sort == Sort::terrain ? catalog().terrain(name) : nullptr;
  return terrain != nullptr && (terrain->kind == TerrainKind::liquid || terrain->kind == TerrainKind::hazard);
}

bool Prop::is_portable() const {
  constexpr std::string_view kSmall[] = {"crystal", "bones", "plant", "torch", "fish"};
  const bool small = std::ranges::find(kSmall, asset) != std::end(kSmall);
  return is(ThingKind::item) || is(ThingKind::key) || (is_thing() && (!kind || small));
}

bool Prop::is_destination() const {
  constexpr std::string_view kAssets[] = {"goal", "flag", "exit_sign", "stairs", "ladder", "portal"};
  return is_thing() && std::ranges::find(kAssets, asset) != std::end(kAssets);
}

bool Prop::is_building() const {
  const ThingAsset* called = sort == Sort::place ? catalog().thing_called(name) : nullptr;
  return (called != nullptr ? called->name : asset) == "house";
}

bool Story::in_event(PropId id) const {
  return std::ranges::any_of(events,
                             [&](const Event& event) { return event.thing == id || event.target == id; });
}

void Story::ignore(std::string_view source, std::string_view why) {
  constexpr size_t kLongestQuote = 80;
  Ignored entry{printable(source, kLongestQuote), std::string(why)};
  if (ignored.size() == kMaxIgnoredParts) {
    ignored.back() = {"...", "more parts are ignored than can be listed"};
  } else if (std::ranges::find(ignored, entry) == ignored.end()) {
    ignored.push_back(std::move(entry));
  }
}

PropId Story::implied(Prop::Sort sort, const std::string& name) {
  const ThingAsset* asset = sort == Prop::Sort::thing ? catalog().thing_called(name) : nullptr;
  const PropId known = latest([&](const Prop& prop) {
    return prop.sort == sort &&
           (prop.name == name || (asset != nullptr && prop.asset == asset->name && asset->name != "house"));
  });
  if (known != kNoProp) return known;
  Prop prop{
      .sort = sort, .source = {}, .name = name, .type = name, .met = props.empty() ? 0 : props.back().met};
  if (asset != nullptr) {
    prop.asset = asset->name;
    prop.kind = asset->kind;
  }
  return add(std::move(prop));
}

PropId Story::as_landmark(PropId place) {
  const Prop& named = props[place];
  if (named.is_building() && named.name == themed_by) brief.theme.clear();
  const PropId known = size();
  const PropId id = implied(Prop::Sort::thing, named.name);
  // The way out that "escape" implies is a plain goal, which a scene can hold.
  if (id == known && named.name == "exit") props[id].type = "goal";
  return id;
}

PropId Story::add(Prop prop) {
  props.push_back(std::move(prop));
  return static_cast<PropId>(props.size()) - 1;
}

void Story::replace_group(PropId group, const std::vector<PropId>& members) {
  std::vector<Event> spread;
  for (Event event : events) {
    if (event.target == group) event.target = members[0];
    const bool shared = event.thing == group;
    for (const PropId id : shared ? members : std::vector{event.thing}) {
      event.thing = id;
      spread.push_back(event);
    }
  }
  // "Collect the gems: red, green, blue" names each of them twice.
  events.clear();
  for (const Event& event : spread) {
    const auto is_same = [&](const Event& other) {
      return other.verb == event.verb && other.thing == event.thing && other.target == event.target;
    };
    if (std::ranges::count(members, event.thing) == 0 || std::ranges::none_of(events, is_same))
      events.push_back(event);
  }
  for (Prop& other : props) {
    for (PropId* link : {&other.inside, &other.near, &other.guards}) {
      *link = *link == group ? members[0] : *link;
    }
    if (other.opener == group) other.opener = kNoProp;
  }
  props[group] = {.sort = Prop::Sort::place};
}

void add_once(std::vector<std::string>& names, const std::string& name) {
  if (!has(names, name) && names.size() < kMaxBriefItems) names.push_back(name);
}

bool has(const std::vector<std::string>& names, std::string_view name) {
  return std::ranges::find(names, name) != names.end();
}

std::string as_name(std::string text) {
  std::ranges::replace(text, ' ', '_');
  return text;
}

bool has_word(const std::string& name, const std::string& word) {
  return ('_' + name + '_').find('_' + word + '_') != std::string::npos;
}
}  // namespace mcpworld::prompt
