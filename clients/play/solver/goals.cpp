#include "clients/play/solver/goals.h"

#include <algorithm>

namespace mcpworld::play {
namespace {

class ClauseReader {
 public:
  ClauseReader(const Json& clause, EntityId self, Memory& memory)
      : progress_(clause["progress"]), self_(self), memory_(memory), rule_(read(clause)) {}

  std::optional<Rule> rule() const { return understood_ ? std::optional(rule_) : std::nullopt; }

 private:
  Rule read(const Json& json) {
    const auto entry = std::ranges::find(check_table(), json["check"].text(), &CheckInfo::name);
    if (entry == check_table().end()) {
      understood_ = false;
      return {};
    }
    Rule rule{.check = static_cast<Check>(entry - check_table().begin())};
    const int64_t done =
        rule.check == Check::in_order ? progress_[ordered_rules_++].integer().value_or(0) : 0;
    std::string kinds(entry->signature);
    const size_t least = std::min(kinds.find_first_of("|*"), kinds.size());
    std::erase_if(kinds, [](char kind) { return kind == '|' || kind == '*'; });
    for (const Json argument : json["args"]) {
      const char kind = kinds[std::min(rule.args.size(), kinds.size() - 1)];
      if (kind == 'r') {
        rule.rules.push_back(read(argument));
      } else {
        rule.args.push_back(term(kind, argument));
      }
    }
    if (json["args"].size() < least) understood_ = false;
    rule.rules.erase(rule.rules.begin(),
                     rule.rules.begin() + std::clamp<int64_t>(done, 0, std::ssize(rule.rules)));
    return rule.check == Check::in_order && rule.rules.empty() ? combined(Check::all, {}) : rule;
  }

  Term term(char kind, const Json& argument) {
    const std::string word = argument.text();
    if (kind == 'n' && argument.integer()) return number_term(static_cast<int>(*argument.integer()));
    if (kind == 'w') return word_term(word);
    if (kind == 'e' && !word.starts_with('$')) return entity_term(memory_.named(word));
    understood_ = understood_ && kind == 'e' && word == "$actor";
    return entity_term(self_);
  }

  Json progress_;
  size_t ordered_rules_ = 0;
  EntityId self_;
  Memory& memory_;
  bool understood_ = true;
  Rule rule_;
};

}  // namespace

Goals read_goals(const Json& observation, Memory& memory) {
  Goals goals;
  const EntityId self = memory.named(observation["agent"].text());
  for (const Json clause : observation["clauses"]) {
    const std::optional<Rule> rule = ClauseReader(clause, self, memory).rule();
    const bool satisfied = clause["satisfied"].boolean().value_or(false);
    if (rule && (!satisfied || is_within_knowledge(*rule, memory))) goals.to_win.push_back(*rule);
    if (!rule && !satisfied) goals.understood = false;
  }
  for (const Json clause : observation["fail_when"]) {
    if (const std::optional<Rule> rule = ClauseReader(clause, self, memory).rule())
      goals.to_avoid.push_back(*rule);
  }
  return goals;
}

bool is_within_knowledge(const Rule& rule, const Memory& memory) {
  const auto known = [&](const Rule& part) { return is_within_knowledge(part, memory); };
  if (rule.check == Check::any) return std::ranges::any_of(rule.rules, known);
  if (rule.check == Check::negation) return true;
  return std::ranges::all_of(rule.rules, known) && std::ranges::all_of(rule.args, [&](const Term& term) {
           return term.kind != TermKind::entity ||
                  memory.place_of(static_cast<EntityId>(term.value)) != kNowhere;
         });
}

}  // namespace mcpworld::play
