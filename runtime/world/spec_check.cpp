#include "runtime/world/spec_check.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "runtime/base/text.h"
#include "runtime/world/english.h"
#include "runtime/world/queries.h"

namespace mcpworld {
namespace {

class SpecChecker {
 public:
  SpecChecker(const Spec& spec, Diagnostics& diagnostics) : spec_(spec), diagnostics_(diagnostics) {}

  void check() {
    for (index_ = 0; index_ < spec_.entities.size(); ++index_) {
      check_components();
      check_parent();
      check_controls();
      check_script();
    }
    check_counts();
    check_users();
    check_numbers();
    note_empty_clauses();
  }

 private:
  const EntitySpec& thing() const { return spec_.entities[index_]; }
  void fault(std::string_view message) { diagnostics_.error(place_of(spec_, index_), message); }
  bool off_map(Pos pos) const { return spec_.width > 0 && !spec_.bounds().contains(pos); }

  void check_components() {
    const EntitySpec& own = thing();
    if (own.has(kHolder) && own.has(kPickable)) fault("is both holder and pickable; remove one");
    if ((own.flags & kLocked) != 0 && !own.has(kOpenable | kToggleable)) {
      fault("is locked but does not open; add the component \"openable\"");
    }
    if (own.locked_by == static_cast<EntityId>(index_))
      fault("is locked by itself; name the item that unlocks it");
    const bool personal =
        !own.rules.empty() || !own.fail_when.empty() || own.sight || own.rewards || !own.briefing.empty();
    if (personal && !own.is_agent()) {
      fault("has rules, a view, rewards or a briefing, but is no agent; make it a holder with no script");
    }
    if (own.is_agent() && (own.flags & kGone) != 0) fault("an agent cannot be absent; give it x and y");
  }

  void check_parent() {
    const EntitySpec& own = thing();
    if (own.parent == kNoEntity) return;
    const EntitySpec& parent = spec_.entities[own.parent];
    if (own.has(kHolder)) fault("a holder cannot start inside or held by something; give it x and y");
    if ((own.flags & kHeld) == 0) {
      if (!parent.has(kContainer)) {
        fault(fmt::format("is inside {}, which is not a container; add that component, or give x and y",
                          in_quotes(parent.id)));
      }
    } else if (!parent.has(kHolder)) {
      fault(fmt::format("is held by {}, which is not a holder; add that component", in_quotes(parent.id)));
    } else if (++load_[own.parent] == parent.capacity + 1) {
      fault(fmt::format("is one more than {} can hold; raise its capacity of {}", in_quotes(parent.id),
                        parent.capacity));
    }
  }

  void check_controls() {
    const EntitySpec& own = thing();
    if (!own.controls.empty() && !own.has(kToggleable)) {
      fault("has controls but is not a switch; add the component \"toggleable\"");
    }
    std::set<int> named;  // entities as themselves, cells past them
    for (const Control& control : own.controls) {
      if (control.entity != kNoEntity) {
        const std::string id = in_quotes(spec_.entities[control.entity].id);
        if (control.entity == static_cast<EntityId>(index_)) fault("controls itself; name another entity");
        if (!spec_.entities[control.entity].has(kOpenable)) {
          fault(fmt::format("controls {}, which does not open; add the component \"openable\" to it", id));
        }
        if (!named.insert(control.entity).second) fault(fmt::format("controls {} twice; list it once", id));
      }
      for (const Pos cell : control.cells) {
        if (off_map(cell)) {
          fault(fmt::format("controls {}, which is off the {}x{} map; choose a cell on it", describe(cell),
                            spec_.width, spec_.height));
        } else if (!named.insert(kMaxEntities + cell.y * kMaxMapSide + cell.x).second) {
          fault(fmt::format("controls {} twice; list it once", describe(cell)));
        }
      }
    }
  }

  void check_script() {
    if (!thing().script) return;
    const Script& script = *thing().script;
    if (script.kind == ScriptKind::patrol && script.route.empty())
      fault("patrols with no route; list cells in \"route\"");
    if (script.kind == ScriptKind::sequence && script.actions.empty())
      fault("has an empty sequence; list calls in \"actions\"");
    for (const Pos cell : script.route) {
      if (off_map(cell))
        fault(fmt::format("patrols to {}, which is off the map; choose a cell on it", describe(cell)));
    }
  }

  void check_counts() {
    int agents = 0;
    int scripted = 0;
    int roles = 0;
    std::set<std::string_view> tags;
    for (const EntitySpec& own : spec_.entities) {
      agents += own.is_agent() ? 1 : 0;
      scripted += own.script ? 1 : 0;
      roles += own.is_agent() && !own.role.empty() ? 1 : 0;
      for (const auto* list : {&own.tags, &own.takes, &own.blocks}) tags.insert(list->begin(), list->end());
    }
    if (agents == 0)
      diagnostics_.error("entities", "there is no agent; give one entity the component \"holder\"");
    if (spec_.deal_roles && roles < 2)
      diagnostics_.error("deal_roles", "there is nothing to deal; give two or more agents a \"role\"");
    const auto at_most = [&](size_t count, size_t limit, std::string_view what) {
      if (count > limit)
        diagnostics_.error("entities", fmt::format("has {} {}; the limit is {}", count, what, limit));
    };
    at_most(agents, kMaxAgents, "agents");
    at_most(scripted, kMaxScripted, "scripted characters");
    at_most(tags.size(), kMaxTags, "different tags");
  }

  void check_group(std::string_view name, std::string_view place) {
    if (std::ranges::none_of(spec_.entities, [&](const EntitySpec& own) { return answers_to(own, name); }))
      diagnostics_.error(place,
                         fmt::format("{} is nobody's id, team or role; name one that is", in_quotes(name)));
  }

  void check_terms(const std::vector<Term>& terms, std::string_view place) {
    for (const Term& term : terms) {
      if (diagnostics_.full()) return;
      if (term.kind == TermKind::living && !term.word.empty()) check_group(term.word, place);
      const bool owned =
          term.kind == TermKind::counter && term.owner_kind == TermKind::entity && term.owner != kNoEntity;
      if (owned && !spec_.entities[term.owner].is_agent())
        diagnostics_.error(place, fmt::format("{} names no agent, and only agents have such a counter",
                                              in_quotes(spell(spec_, term))));
    }
  }

  void check_terms(const std::vector<Rule>& rules, std::string_view place) {
    for (const Rule& rule : rules) {
      check_terms(rule.args, place);
      check_terms(rule.rules, place);
    }
  }

  // A number that names nobody would quietly count as 0.
  void check_numbers() {
    check_terms(spec_.rules, "rules");
    check_terms(spec_.fail_when, "fail_when");
    for (size_t i = 0; i < spec_.entities.size(); ++i) {
      for (const auto* rules : {&spec_.entities[i].rules, &spec_.entities[i].fail_when}) {
        if (!rules->empty()) check_terms(*rules, place_of(spec_, i));
      }
    }
    const auto check_declared = [&](std::string_view list, const auto& declared) {
      for (size_t i = 0; i < declared.size(); ++i) {
        const std::string place = fmt::format("{}[{}]", list, i);
        check_terms(declared[i].when, place);
        for (const Effect& effect : declared[i].effects) check_terms(effect.args, place);
      }
    };
    check_declared("actions", spec_.actions);
    check_declared("triggers", spec_.triggers);
  }

  void note_empty_clauses() {
    constexpr std::pair<Check, Component> kUndone[] = {
        {Check::not_open, kOpenable}, {Check::not_toggled, kToggleable}, {Check::not_held, kPickable}};
    if (!spec_.actions.empty() || !spec_.triggers.empty()) return;
    for (const Rule& rule : spec_.rules) {
      for (const auto& [check, component] : kUndone) {
        if (rule.check != check) continue;
        const EntitySpec& thing = spec_.entities[rule.entity(0)];
        if (thing.has(component) || thing.flags != 0) continue;
        diagnostics_.note(
            "rules", fmt::format("\"{}\" always holds, since {} is not {}", describe(spec_, rule), thing.id,
                                 component_names(component)[0]));
      }
    }
  }

  void check_users() {
    for (size_t i = 0; i < spec_.actions.size(); ++i) {
      for (const std::string& user : spec_.actions[i].users) {
        if (diagnostics_.full()) return;
        check_group(user, fmt::format("actions[{}].for", i));
      }
    }
  }

  const Spec& spec_;
  Diagnostics& diagnostics_;
  size_t index_ = 0;
  std::vector<int> load_ = std::vector<int>(spec_.entities.size());
};

}  // namespace

void check_spec(const Spec& spec, Diagnostics& diagnostics) { SpecChecker(spec, diagnostics).check(); }

std::string place_of(const Spec& spec, size_t entity) {
  return fmt::format("entities[{}] {}", entity, in_quotes(spec.entities[entity].id));
}

}  // namespace mcpworld
