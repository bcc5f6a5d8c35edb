#include "runtime/world/deal.h"

#include <algorithm>
#include <map>
#include <tuple>

#include "runtime/base/rng.h"
#include "runtime/world/english.h"

namespace mcpworld {
namespace {

// Turn order and scripted characters use the streams from the first tick on.
constexpr uint64_t kDealingStream = 1;

auto secrets_of(EntitySpec& agent) {
  return std::tie(agent.role, agent.briefing, agent.rules, agent.fail_when, agent.rewards, agent.sight,
                  agent.damage);
}

}  // namespace

Spec with_roles_dealt(Spec spec, uint64_t seed) {
  std::map<std::string, std::vector<EntitySpec*>> teams;
  for (EntitySpec& entity : spec.entities) {
    if (entity.is_agent() && !entity.role.empty()) teams[entity.team].push_back(&entity);
  }
  Rng rng(seed, kDealingStream);
  for (const auto& [team, members] : teams) {
    std::vector<EntitySpec> cards;
    cards.reserve(members.size());
    for (const EntitySpec* member : members) cards.push_back(*member);
    std::ranges::stable_sort(cards, {}, [&](const EntitySpec& card) {
      return std::tuple(card.role, card.briefing, card.damage, describe_objective(spec, card));
    });
    rng.shuffle(cards);
    for (size_t index = 0; index < members.size(); ++index)
      secrets_of(*members[index]) = secrets_of(cards[index]);
  }
  return spec;
}

}  // namespace mcpworld
