#include <fmt/format.h>

#include <algorithm>

#include "runtime/base/text.h"
#include "runtime/formats/spec/parts.h"

namespace mcpworld {
namespace {

// Names whose nearest spelling means something else, or the opposite.
constexpr std::pair<std::string_view, Check> kCheckSynonyms[] = {{"is_closed", Check::not_open},
                                                                 {"closed", Check::not_open},
                                                                 {"is_shut", Check::not_open},
                                                                 {"is_off", Check::not_toggled},
                                                                 {"is_on", Check::is_toggled},
                                                                 {"in", Check::inside},
                                                                 {"contains", Check::inside},
                                                                 {"adjacent", Check::near},
                                                                 {"next_to", Check::near},
                                                                 {"is_dead", Check::not_alive},
                                                                 {"is_unlocked", Check::is_open},
                                                                 {"or", Check::any},
                                                                 {"and", Check::all}};

struct Signature {
  std::string letters;
  size_t required = 0;
  bool repeats = false;

  explicit Signature(std::string_view text) : repeats(text.ends_with('*')) {
    if (repeats) text.remove_suffix(1);
    required = std::min(text.find('|'), text.size());
    letters = text;
    std::erase(letters, '|');
  }

  bool accepts(size_t count) const { return count >= required && (repeats || count <= letters.size()); }
  char letter(size_t index) const { return letters[std::min(index, letters.size() - 1)]; }

  std::string usage() const {
    constexpr std::string_view kLetters = "encwfpatr";
    constexpr std::string_view kWords[] = {"entity",  "number", "counter", "text", "flag",
                                           "$choice", "amount", "value",   "rule"};
    std::vector<std::string> words;
    for (size_t i = 0; i < letters.size(); ++i)
      words.push_back(fmt::format("{}{}", kWords[kLetters.find(letters[i])], i < required ? "" : "?"));
    return "[" + join(words) + (repeats ? ", ...]" : "]");
  }
};

class TermReader {
 public:
  TermReader(SpecDraft& draft, const RuleScope& scope, const Json& value, std::string place)
      : draft_(draft),
        scope_(scope),
        value_(value),
        text_(value.string().value_or("")),
        place_(std::move(place)) {}

  std::optional<Term> read(char letter) {
    switch (letter) {
      case 'e': return entity();
      case 'n': return number();
      case 'c': return counter();
      case 'p': return argument({ParameterKind::choice}, "a choice parameter, as \"$name\"");
      case 'a':
        if (!value_.number() || std::abs(*value_.number()) > kMaxCounterValue) return expected("a number");
        return Term{.kind = TermKind::amount, .amount = *value_.number()};
      case 'f': {
        const std::optional<size_t> flag =
            read_choice(value_, place_, "flag", kFlagNames, draft_.diagnostics);
        return flag ? std::optional(word_term(std::string(kFlagNames[*flag]))) : std::nullopt;
      }
      case 'w':
        if (!value_.is_string() || text_.size() > kMaxSpeechBytes)
          return expected(fmt::format("text of at most {} bytes", kMaxSpeechBytes));
        return word_term(printable(text_));
      default:
        if (parameter(text_) != nullptr) return argument({parameter(text_)->kind}, "");
        return draft_.ids.contains(text_) || text_.starts_with('$') ? entity() : number();
    }
  }

 private:
  std::optional<Term> expected(std::string_view what) {
    draft_.diagnostics.error(place_, fmt::format("is {}; write {}", printable(value_.dump(), 40), what));
    return std::nullopt;
  }

  const Parameter* parameter(std::string_view text) const {
    if (scope_.action == nullptr || !text.starts_with('$')) return nullptr;
    const auto found = std::ranges::find(scope_.action->parameters, text.substr(1), &Parameter::name);
    return found != scope_.action->parameters.end() ? &*found : nullptr;
  }

  Term argument_term(const Parameter& named) const {
    return {.kind = TermKind::argument, .value = static_cast<int>(&named - scope_.action->parameters.data())};
  }

  std::optional<Term> argument(std::initializer_list<ParameterKind> kinds, std::string_view what) {
    const Parameter* named = parameter(text_);
    if (named == nullptr || std::ranges::find(kinds, named->kind) == kinds.end()) return expected(what);
    return argument_term(*named);
  }

  std::optional<Term> entity_spelt(std::string_view text) const {
    if (const auto found = draft_.ids.find(text); found != draft_.ids.end())
      return entity_term(found->second);
    if (text == "$actor" && scope_.actor) return Term{.kind = TermKind::actor};
    if (text == "$each" && scope_.each) return Term{.kind = TermKind::each};
    const Parameter* named = parameter(text);
    if (named != nullptr && named->kind == ParameterKind::entity) return argument_term(*named);
    return std::nullopt;
  }

  std::optional<Term> entity() {
    if (std::optional<Term> term = entity_spelt(text_)) return term;
    if (text_.starts_with('$')) {
      return expected(fmt::format("an entity's id{}{}{}", scope_.actor ? ", \"$actor\"" : "",
                                  scope_.each ? ", \"$each\"" : "",
                                  scope_.action != nullptr ? ", or an entity parameter" : ""));
    }
    draft_.entity_named(value_, place_);
    return std::nullopt;
  }

  std::optional<Term> counter() {
    if (!value_.is_string()) return expected("a counter's name");
    const std::vector<Counter>& counters = draft_.spec.counters;
    const size_t dot = text_.find('.');
    const auto found = std::ranges::find(counters, text_.substr(0, dot), &Counter::name);
    if (found == counters.end()) {
      draft_.diagnostics.error(place_, unknown_word("counter", text_.substr(0, dot), names_in(counters)));
      return std::nullopt;
    }
    Term term{.kind = TermKind::counter, .value = static_cast<int>(found - counters.begin())};
    if (!found->per_agent)
      return dot == std::string_view::npos ? term
                                           : expected("the name alone, since that counter is not per_agent");
    const std::optional<Term> owner =
        dot == std::string_view::npos ? std::nullopt : entity_spelt(text_.substr(dot + 1));
    if (!owner) return expected(fmt::format("whose value it is, as \"{}.AGENT\"", found->name));
    term.owner_kind = owner->kind;
    term.owner = owner->value;
    return term;
  }

  std::optional<Term> number() {
    const std::optional<int64_t> literal = value_.is_string() ? parse_integer(text_) : value_.integer();
    if (literal && *literal >= -kMaxCounterValue && *literal <= kMaxCounterValue)
      return number_term(static_cast<int>(*literal));
    if (literal || !value_.is_string())
      return expected(fmt::format("a whole number up to {}", kMaxCounterValue));
    if (text_.starts_with('$'))
      return argument({ParameterKind::integer, ParameterKind::choice}, "an integer or choice parameter");
    if (text_ == "tick") return Term{.kind = TermKind::tick};
    if (text_ == "living") return Term{.kind = TermKind::living};
    if (text_.starts_with("living."))
      return Term{.kind = TermKind::living, .word = printable(text_.substr(7), kMaxNameBytes)};
    return draft_.spec.counters.empty() ? expected("a whole number") : counter();
  }

  SpecDraft& draft_;
  const RuleScope& scope_;
  const Json& value_;
  std::string_view text_;
  std::string place_;
};

bool within_rule_limit(SpecDraft& draft, std::string_view place) {
  if (++draft.rule_count == kMaxRules + 1) {
    draft.diagnostics.error(
        place, fmt::format("the world has more than the limit of {} checks and effects", kMaxRules));
  }
  return draft.rule_count <= kMaxRules;
}

bool has_right_count(Fields& fields, std::string_view name, const Signature& signature, size_t count) {
  if (signature.accepts(count)) return true;
  fields.error("args", fmt::format("has {} but {} takes {}", count, name, signature.usage()));
  return false;
}

std::optional<std::vector<Term>> read_terms(Fields& fields, std::string_view name, const Signature& signature,
                                            SpecDraft& draft, const RuleScope& scope) {
  constexpr size_t kMostTerms = 16;
  const Json args = fields.array("args");
  if (args.size() > kMostTerms)
    fields.error("args", fmt::format("has {} values; the limit is {}", args.size(), kMostTerms));
  if (args.size() > kMostTerms || !has_right_count(fields, name, signature, args.size())) return std::nullopt;
  std::vector<Term> terms;
  for (size_t i = 0; i < args.size(); ++i) {
    if (auto term = TermReader(draft, scope, args[i], fields.place("args", i)).read(signature.letter(i)))
      terms.push_back(std::move(*term));
  }
  return terms.size() == args.size() ? std::optional(std::move(terms)) : std::nullopt;
}

void check_words(Fields& fields, Rule& rule, const RuleScope& scope) {
  if (rule.check == Check::carrying) rule.args[0].word = canonical_color(rule.args[0].word);
  if (rule.check != Check::chose) return;
  const std::vector<std::string>& choices = scope.action->parameters[rule.args[0].value].choices;
  if (std::ranges::find(choices, rule.args[1].word) == choices.end()) {
    fields.error("args", unknown_word("choice", rule.args[1].word,
                                      std::vector<std::string_view>(choices.begin(), choices.end())));
  }
}

std::optional<Rule> read_rule(const Json& json, const std::string& place, SpecDraft& draft,
                              const RuleScope& scope) {
  static const std::vector<std::string_view> names = names_in(check_table());
  if (!within_rule_limit(draft, place)) return std::nullopt;
  Fields fields(json, place, draft.diagnostics);
  // {"any": [...]} is short for {"check": "any", "args": [...]}.
  const std::string_view only_key = json.is_object() && json.size() == 1 ? json[0].key() : "";
  const size_t shorthand = std::ranges::find(names, only_key) - names.begin();
  const bool is_short = shorthand < names.size() && check_table()[shorthand].signature[0] == 'r';
  if (!is_short) fields.require({"check"});
  for (const auto& [word, meant] : kCheckSynonyms) {
    if (json["check"].string() != word) continue;
    fields.error("check", unknown_word("check", word, {&info(meant).name, 1}));
    return std::nullopt;
  }
  const std::optional<Check> check =
      is_short ? static_cast<Check>(shorthand) : fields.choice<Check>("check", names);
  if (!check) return std::nullopt;

  Rule rule{.check = *check};
  const Signature signature(info(*check).signature);
  const size_t faults_before = draft.diagnostics.error_count;
  if (signature.letters == "r") {
    const std::string_view list = is_short ? only_key : json["rules"].present() ? "rules" : "args";
    RuleScope inner = scope;
    if (++inner.depth > kMaxRuleDepth) {
      fields.error("", fmt::format("rules nest deeper than the limit of {}; flatten them", kMaxRuleDepth));
      return std::nullopt;
    }
    rule.rules = read_rules(fields, list, draft, inner);
    if (draft.diagnostics.error_count == faults_before)
      has_right_count(fields, info(*check).name, signature, rule.rules.size());
  } else if (auto terms = read_terms(fields, info(*check).name, signature, draft, scope)) {
    rule.args = std::move(*terms);
    check_words(fields, rule, scope);
  }
  if (*check == Check::in_order && !scope.objective)
    fields.error("", "in_order works only in \"rules\" and \"fail_when\"; use a counter here");
  if (*check == Check::reachable && ++draft.walking_checks == kMaxWalkingChecks + 1) {
    fields.error("",
                 fmt::format("the world has more than the limit of {} reachable checks", kMaxWalkingChecks));
  }
  fields.finish();
  return draft.diagnostics.error_count == faults_before ? std::optional(std::move(rule)) : std::nullopt;
}

}  // namespace

std::vector<Rule> read_rules(Fields& fields, std::string_view name, SpecDraft& draft,
                             const RuleScope& scope) {
  std::vector<Rule> rules;
  const Json given = fields.any(name);
  const Json list = given.is_object() ? given : fields.array(name);
  for (size_t i = 0; i < (given.is_object() ? 1 : list.size()) && draft.rule_count <= kMaxRules; ++i) {
    if (auto rule = read_rule(given.is_object() ? given : list[i], fields.place(name, i), draft, scope))
      rules.push_back(std::move(*rule));
  }
  return rules;
}

std::vector<Effect> read_effects(Fields& fields, SpecDraft& draft, const RuleScope& scope) {
  static const std::vector<std::string_view> names = names_in(effect_table());
  std::vector<Effect> effects;
  const Json list = fields.array("effects");
  for (size_t i = 0; i < list.size() && within_rule_limit(draft, fields.place("effects", i)); ++i) {
    Fields effect(list[i], fields.place("effects", i), draft.diagnostics);
    effect.require({"effect"});
    const std::optional<Change> change = effect.choice<Change>("effect", names);
    if (!change) continue;
    if (auto terms =
            read_terms(effect, info(*change).name, Signature(info(*change).signature), draft, scope)) {
      effects.push_back({*change, std::move(*terms)});
    }
    effect.finish();
  }
  return effects;
}

}  // namespace mcpworld
