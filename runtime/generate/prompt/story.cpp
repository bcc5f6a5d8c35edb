#include "runtime/generate/prompt/story.h"

#include "runtime/base/text.h"

namespace mcpworld::prompt {

bool Prop::is_destination() const {
  constexpr std::string_view kAssets[] = {"goal", "flag", "exit_sign", "stairs", "ladder", "portal"};
  return is_thing() && std::ranges::find(kAssets, asset) != std::end(kAssets);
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
    return prop.sort == sort && (prop.name == name || (asset != nullptr && prop.asset == asset->name));
  });
  if (known != kNoProp) return known;
  Prop prop{
      .sort = sort, .source = {}, .name = name, .type = name, .met = props.empty() ? 0 : props.back().met};
  if (asset != nullptr) {
    prop.asset = asset->name;
    prop.kind = asset->kind;
  }
  props.push_back(std::move(prop));
  return static_cast<PropId>(props.size()) - 1;
}

void add_once(std::vector<std::string>& names, const std::string& name) {
  if (!has(names, name) && names.size() < kMaxBriefItems) names.push_back(name);
}

bool has(const std::vector<std::string>& names, std::string_view name) {
  return std::ranges::find(names, name) != names.end();
}

}  // namespace mcpworld::prompt
