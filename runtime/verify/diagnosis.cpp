#include "runtime/verify/diagnosis.h"

#include <fmt/format.h>

#include <algorithm>

#include "runtime/base/text.h"
#include "runtime/verify/search/decide.h"
#include "runtime/world/english.h"

namespace mcpworld {
namespace {

constexpr size_t kMostClausesTried = 16;
constexpr int kShareOfOneTrial = 8;  // as a divisor

class Diagnosis {
 public:
  Diagnosis(const Problem& problem, int64_t states, CancelToken cancel)
      : problem_(problem),
        spec_(problem.world.spec),
        per_trial_(states / kShareOfOneTrial),
        left_(states),
        cancel_(cancel) {}

  std::string blame() {
    if (!problem_.world.entity(problem_.world.agents[0]).rules.empty() ||
        spec_.rules.size() > kMostClausesTried)
      return "";
    std::vector<Rule> guilty = spec_.rules;
    for (size_t index = guilty.size(); index-- > 0 && guilty.size() > 1;) {
      std::vector<Rule> fewer = guilty;
      fewer.erase(fewer.begin() + static_cast<ptrdiff_t>(index));
      if (verdict_if([&](Spec& spec) { spec.rules = fewer; }) == Verdict::no) guilty = std::move(fewer);
    }
    std::vector<std::string> clauses;
    clauses.reserve(guilty.size());
    for (const Rule& rule : guilty) clauses.push_back(fmt::format("\"{}\"", describe(spec_, rule)));
    return join(clauses, " and ") + (guilty.size() == 1 ? " is never met" : " are never met at once");
  }

  std::string cure() {
    if (spec_.max_steps && wins_if([](Spec& spec) { spec.max_steps.reset(); }))
      return "with a higher max_steps";
    if (!problem_.world.carriables.empty() && wins_if([](Spec& spec) {
          for (EntitySpec& entity : spec.entities) ++entity.capacity;
        })) {
      return "with a \"capacity\" of one more";
    }
    for (size_t index = 0; index < spec_.fail_when.size(); ++index) {
      if (wins_if([&](Spec& spec) {
            spec.fail_when.erase(spec.fail_when.begin() + static_cast<ptrdiff_t>(index));
          }))
        return fmt::format("if \"{}\" did not lose it", describe(spec_, spec_.fail_when[index]));
    }
    for (const EntityId id : problem_.targets) {
      if (std::string change = cure_through(id); !change.empty()) return change;
    }
    if (problem_.world.facing() && wins_if([](Spec& spec) { spec.movement = Movement::grid; }))
      return "with grid movement";
    return "";
  }

 private:
  std::string cure_through(EntityId id) {
    const EntitySpec& thing = spec_.entities[id];
    const bool in_the_way =
        problem_.world.traits[id].obstacle && thing.pos != kNowhere && !thing.has(kHolder);
    if (thing.has(kOpenable) && wins_if([&](Spec& spec) {
          spec.entities[id].flags = static_cast<Flags>((thing.flags ^ kOpen) & ~kLocked);
        })) {
      return fmt::format("if {} started {}", thing.id, (thing.flags & kOpen) != 0 ? "closed" : "open");
    }
    if (in_the_way && !problem_.profiles[id].named && wins_if([&](Spec& spec) {
          spec.entities[id].pos = kNowhere;
          spec.entities[id].flags |= kGone;
        })) {
      return fmt::format("without {}, which is in the way at {}", thing.id, describe(thing.pos));
    }
    return "";
  }

  template <typename Change>
  Verdict verdict_if(const Change& change) {
    if (left_ <= 0) return Verdict::unknown;
    Spec spec = spec_;
    change(spec);
    const int limit = limit_for(spec, {});
    StateBudget budget(per_trial_, cancel_);
    const Verdict verdict = decide_variant(std::move(spec), limit, {}, budget);
    left_ -= budget.spent();
    return verdict;
  }

  template <typename Change>
  bool wins_if(const Change& change) {
    return verdict_if(change) == Verdict::yes;
  }

  const Problem& problem_;
  const Spec& spec_;
  int64_t per_trial_;
  int64_t left_;
  CancelToken cancel_;
};

}  // namespace

std::string diagnose(const Problem& problem, int64_t states, CancelToken cancel) {
  std::string text = Diagnosis(problem, states / 2, cancel).blame();
  const std::string cure = Diagnosis(problem, states / 2, cancel).cure();
  if (!cure.empty()) text += fmt::format("{}the world could be won {}", text.empty() ? "" : "; ", cure);
  return text;
}

}  // namespace mcpworld
