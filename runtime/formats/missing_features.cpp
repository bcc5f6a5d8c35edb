#include "runtime/formats/missing_features.h"

#include <fmt/format.h>

#include <algorithm>

#include "runtime/base/error.h"
#include "runtime/base/text.h"

namespace mcpworld {

MissingFeatures::MissingFeatures(const Spec& spec) {
  for (size_t index = 0; index < spec.entities.size(); ++index) {
    const EntitySpec& entity = spec.entities[index];
    if (entity.is_agent() && agent_ != kNoEntity) add("several agents");
    if (entity.is_agent() && agent_ == kNoEntity) agent_ = static_cast<EntityId>(index);
    if (entity.has(kToggleable)) add("switches");
    if (entity.script) add("scripted characters");
    if (entity.health > 0 || entity.damage > 0) add("health and damage");
    if (!entity.takes.empty() || !entity.blocks.empty()) add("tags");
    if ((entity.flags & (kHeld | kGone | kFrozen)) != 0) add("things that start held, absent or frozen");
    if (!entity.rules.empty() || !entity.fail_when.empty() || entity.sight || entity.rewards ||
        !entity.briefing.empty()) {
      add("an agent's own rules, view, rewards or briefing");
    }
  }
  if (!spec.actions.empty() || !spec.triggers.empty() || !spec.counters.empty())
    add("custom actions, triggers or counters");
  if (spec.rewards != Rewards{}) add("custom rewards");
}

void MissingFeatures::add(std::string feature) {
  constexpr size_t kMostNamed = 12;
  if (features_.size() < kMostNamed && std::ranges::find(features_, feature) == features_.end())
    features_.push_back(std::move(feature));
}

void MissingFeatures::refuse(std::string_view format) const {
  if (empty()) return;
  throw InputError(fmt::format("the {} format cannot express: {}. Export this world as a spec", format,
                               join(features_, "; ")));
}

}  // namespace mcpworld
