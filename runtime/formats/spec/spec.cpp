#include <fmt/format.h>

#include <algorithm>

#include "runtime/base/rng.h"
#include "runtime/formats/spec/parts.h"
#include "runtime/world/spec_check.h"

namespace mcpworld {
namespace {

void read_settings(Fields& top, Spec& spec) {
  constexpr double kLongestRound = 7 * 24 * 3600;
  spec.prompt = read_prose(top, "prompt");
  spec.mission = read_prose(top, "mission");
  spec.seed = top.integer("seed", 0, kMaxSeed);
  spec.max_steps = top.integer("max_steps", 1, kMaxSteps);
  spec.movement = top.choice<Movement>("movement", kMovementNames).value_or(Movement::grid);
  spec.sight = read_view(top).value_or(Sight{});
  spec.order = top.choice<Order>("order", kOrderNames).value_or(Order::definition);
  spec.ending = top.choice<Ending>("ending", kEndingNames).value_or(Ending::first_win);
  spec.deal_roles = top.boolean("deal_roles").value_or(false);
  spec.earshot = top.integer("earshot", 0, kMaxCounterValue);
  spec.round_seconds = top.number("round_seconds", 0.01, kLongestRound);
  spec.rewards = read_rewards(top).value_or(Rewards{});
}

void note_wrong_dimensions(Fields& top, const Spec& spec) {
  const Json given = top.any("dimensions");
  if (given.has_value() && spec.width > 0 &&
      (given[0].integer() != spec.width || given[1].integer() != spec.height)) {
    top.diagnostics().note("dimensions",
                           fmt::format("ignored, since the map is {}x{}", spec.width, spec.height));
  }
}

void require_objectives(const Json& json, SpecDraft& draft) {
  if (json["rules"].size() > 0) return;
  for (size_t index = 0; index < draft.spec.entities.size(); ++index) {
    if (draft.spec.entities[index].is_agent() && json["entities"][index]["rules"].size() == 0) {
      draft.diagnostics.error(
          "rules",
          R"(is missing or empty, so there is no objective; add one such as {"check": "is_held", "args": ["gem"]})");
      return;
    }
  }
}

}  // namespace

Reading read_spec(const Json& json, bool any_asset) {
  SpecDraft draft;
  draft.any_asset = any_asset;
  Fields top(json, "", draft.diagnostics);
  for (const std::string_view name : {"terrain", "entities"}) {
    if (!json[name].has_value())
      top.error(name, "is missing; a spec has \"terrain\", \"entities\" and \"rules\"");
  }
  read_settings(top, draft.spec);
  read_terrain(top, draft);
  note_wrong_dimensions(top, draft.spec);

  const Json entities = top.array("entities");
  if (entities.size() > kMaxEntities) {
    top.error("entities",
              fmt::format("has {} entities; the limit is {}, so remove some", entities.size(), kMaxEntities));
    return {std::move(draft.spec), std::move(draft.diagnostics)};
  }
  read_entity_ids(entities, draft);
  read_declarations(top, draft);
  read_entities(entities, draft);
  draft.spec.rules = read_rules(top, "rules", draft, {.objective = true});
  draft.spec.fail_when = read_rules(top, "fail_when", draft, {.objective = true});
  top.finish();
  require_objectives(json, draft);
  if (entities.present()) check_spec(draft.spec, draft.diagnostics);
  sort_legend(draft.spec);
  return {std::move(draft.spec), std::move(draft.diagnostics)};
}

}  // namespace mcpworld
