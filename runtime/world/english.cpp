#include "runtime/world/english.h"

#include <fmt/format.h>

#include "runtime/base/text.h"

namespace mcpworld {
namespace {

std::string describe_each(const Spec& spec, const std::vector<Rule>& rules, std::string_view separator,
                          const CustomAction* within = nullptr) {
  std::string out;
  for (const Rule& rule : rules) {
    if (!out.empty()) out += separator;
    const bool bracket = rules.size() > 1 && rule.rules.size() > 1;
    out += bracket ? "(" + describe(spec, rule, within) + ")" : describe(spec, rule, within);
  }
  return out;
}

std::string argument_words(const Spec& spec, const Rule& rule, size_t index, const CustomAction* within) {
  if (!rule.rules.empty())
    return describe_each(spec, rule.rules, rule.check == Check::in_order ? ", then " : "; ", within);
  if (index >= rule.args.size()) return rule.check == Check::near ? "1" : "thing";
  const Term& term = rule.args[index];
  if (term.kind == TermKind::actor) return "your agent";
  if (term.kind == TermKind::living)
    return fmt::format("the number of living {}", term.word.empty() ? "agents" : term.word);
  return spell(spec, term, within);
}

}  // namespace

std::string spell(const Spec& spec, const Term& term, const CustomAction* within) {
  switch (term.kind) {
    case TermKind::entity: return spec.entities[term.value].id;
    case TermKind::number: return std::to_string(term.value);
    case TermKind::word: return term.word;
    case TermKind::amount: return fmt::format("{}", term.amount);
    case TermKind::actor: return "$actor";
    case TermKind::each: return "$each";
    case TermKind::argument: return "$" + within->parameters[term.value].name;
    case TermKind::living: return term.word.empty() ? "living" : "living." + term.word;
    case TermKind::tick: return "tick";
    case TermKind::counter: break;
  }
  const Counter& counter = spec.counters[term.value];
  if (!counter.per_agent) return counter.name;
  return counter.name + "." + spell(spec, {.kind = term.owner_kind, .value = term.owner}, within);
}

std::string describe(const Spec& spec, const Rule& rule, const CustomAction* within) {
  std::string out;
  std::string_view rest = info(rule.check).english;
  for (size_t gap = rest.find('{'); gap != std::string_view::npos; gap = rest.find('{')) {
    out.append(rest.substr(0, gap)).append(argument_words(spec, rule, rest[gap + 1] - '0', within));
    rest.remove_prefix(gap + 3);
  }
  return out.append(rest);
}

std::string describe_objective(const Spec& spec, const EntitySpec& agent) {
  std::string out(trim(spec.mission));
  if (!out.empty()) out += out.ends_with('.') || out.ends_with('!') || out.ends_with('?') ? " " : ". ";
  out += "Win when " + describe_each(spec, agent.rules.empty() ? spec.rules : agent.rules, " and ") + ".";
  for (const std::vector<Rule>* failures : {&spec.fail_when, &agent.fail_when}) {
    if (!failures->empty()) out += " You lose if " + describe_each(spec, *failures, " or ") + ".";
  }
  return out;
}

std::string describe(Pos pos) { return fmt::format("({},{})", pos.x, pos.y); }

}  // namespace mcpworld
