#include "tests/support/sketch.h"

#include <algorithm>
#include <filesystem>

#include "runtime/base/embedded.h"
#include "runtime/base/json_writer.h"
#include "runtime/formats/world_reader.h"

namespace mcpworld::test {
namespace {

World well_formed_world(std::string_view text) {
  Reading reading = read_world(text);
  reading.diagnostics.throw_if_errors();
  return World(std::move(reading.spec));
}

}  // namespace

std::string sketch_text(const std::vector<std::string>& map, const std::string& entities,
                        const std::string& rules, const std::string& extra) {
  std::string text =
      "{'terrain': {'legend': {'#': {'tile': 'wall', 'walkable': false}, '.': {'tile': 'floor', 'walkable': "
      "true},"
      "'~': {'tile': 'water', 'walkable': false}, '=': {'tile': 'bridge', 'walkable': true},"
      "'^': {'tile': 'lava', 'walkable': true, 'deadly': true}}, 'map': " +
      JsonWriter().array(map).take() + "}, 'entities': [" + entities + "], 'rules': [" + rules + "]" +
      (extra.empty() ? "" : ", " + extra) + "}";
  std::ranges::replace(text, '\'', '"');
  return text;
}

World sketch(const std::vector<std::string>& map, const std::string& entities, const std::string& rules,
             const std::string& extra) {
  return well_formed_world(sketch_text(map, entities, rules, extra));
}

std::vector<std::string> example_names() {
  std::vector<std::string> names;
  for (const EmbeddedFile& file : embedded_files("catalog/worlds/"))
    names.push_back(std::filesystem::path(file.path).stem());
  return names;
}

World example_world(const std::string& name) {
  return well_formed_world(embedded_files("catalog/worlds/" + name + ".").at(0).text);
}

Action random_action(const World& world, Rng& rng) {
  const auto any_entity = [&] { return rng.below(static_cast<int>(world.spec.entities.size())); };
  if (rng.percent(55))
    return move_action(static_cast<Move>(world.facing() ? rng.between(4, 6) : rng.below(4)));
  Action action{.verb = static_cast<Verb>(rng.below(kVerbNames.size()))};
  if (action.verb == Verb::say) {
    action.text = "hello";
    if (rng.percent(50)) action.arguments.push_back({any_entity()});
  } else if (action.verb == Verb::use && !world.spec.actions.empty()) {
    action.custom = static_cast<int16_t>(rng.below(static_cast<int>(world.spec.actions.size())));
    for (const Parameter& parameter : world.spec.actions[action.custom].parameters) {
      Argument& argument = action.arguments.emplace_back();
      if (parameter.kind == ParameterKind::entity) argument.value = any_entity();
      if (parameter.kind == ParameterKind::integer)
        argument.value = rng.between(parameter.min, parameter.max);
      if (parameter.kind == ParameterKind::text) argument.text = "words";
      if (parameter.kind != ParameterKind::choice) continue;
      argument.value = rng.between(1, static_cast<int>(parameter.choices.size()));
      argument.text = parameter.choices[argument.value - 1];
    }
  } else if (action.verb >= Verb::pick && action.verb <= Verb::attack) {
    const bool may_omit = world.facing() || action.verb == Verb::place;
    if (!may_omit || rng.percent(40)) action.target = static_cast<EntityId>(any_entity());
  }
  return action;
}

}  // namespace mcpworld::test
