#include <fmt/format.h>

#include <algorithm>

#include "runtime/base/text.h"
#include "runtime/render/text.h"
#include "runtime/world/english.h"
#include "runtime/world/queries.h"
#include "tools/results/observation.h"

namespace mcpworld::tools {
namespace {

constexpr size_t kMaxCellsInText = 6;

void collect_named(const Rule& rule, std::vector<int>& named) {
  for (const Term& term : rule.args) {
    if (term.kind == TermKind::entity) named.push_back(term.value);
  }
  for (const Rule& inner : rule.rules) collect_named(inner, named);
}

// The entities that the objective speaks of, sorted.
std::vector<int> named_in(const Goals& goals) {
  std::vector<int> named;
  for (const Clause& clause : goals.to_win) collect_named(*clause.rule, named);
  for (const Clause& clause : goals.to_avoid) collect_named(*clause.rule, named);
  std::ranges::sort(named);
  return named;
}

// Nothing can be done with it, so its glyph on the map says all there is to say.
bool is_scenery(const World& world, const SeenEntity& seen) {
  const EntitySpec& entity = world.entity(seen.id);
  return (entity.components & ~(kTransform | kStatic | kBlocking)) == 0 && entity.health == 0 &&
         !entity.script && entity.blocks.empty() && seen.state.parent == kNoEntity &&
         world.spec.actions.empty();
}

void append_self(std::string& out, const Player& player) {
  const EntitySpec& self = player.spec();
  out.append(score_text(player)).append(" You are ").append(self.id);
  if (player.body().is(kGone)) {
    out += ", out of the game.";
  } else {
    std::vector<std::string_view> held;
    for (const EntityId item : held_by(player.world, player.state, player.id()))
      held.push_back(player.world.entity(item).id);
    out.append(" (@) at ").append(position_text(player)).append(", holding ");
    out += held.empty() ? "nothing" : join(held);
    out += self.capacity == 1 ? "." : fmt::format(" (room for {} in all).", self.capacity);
  }
  if (!self.takes.empty()) out += " You can carry what is tagged " + join(self.takes, " or ") + '.';
  if (!self.tags.empty()) out += " Tags: " + join(self.tags) + '.';
  if (self.health > 0) out += fmt::format(" Health {}.", player.body().health);
  if (self.damage > 0) out += fmt::format(" Damage {}.", self.damage);
  if (player.body().is(kFrozen)) out += " You are frozen.";
  if (!self.team.empty()) out += " Team: " + printable(self.team) + '.';
  if (!self.role.empty()) out += " Secret role: " + printable(self.role) + '.';
  if (!self.briefing.empty()) out += "\nPrivate briefing: " + printable(self.briefing);
  out += '\n';
}

void append_workings(std::string& out, const Observation& observation, const SeenEntity& seen) {
  const World& world = observation.player.world;
  if (const EntityId key = observation.seen_key(seen.id); key != kNoEntity && seen.state.is(kLocked)) {
    out.append(", needs ").append(world.entity(key).id);
  }
  for (const Control& control : observation.seen_controls(seen.id)) {
    if (control.entity != kNoEntity) {
      out.append(", works ").append(world.entity(control.entity).id);
      continue;
    }
    const size_t listed = std::min(control.cells.size(), kMaxCellsInText);
    out += ", turns ";
    for (size_t i = 0; i < listed; ++i) out += describe(control.cells[i]);
    if (listed < control.cells.size()) out += fmt::format(" and {} more", control.cells.size() - listed);
    out.append(" to ").append(printable(world.spec.legend[control.tile].name));
  }
}

// Cuts `listed`, indexes of View::entities, to what the objective names and then what is nearest.
void keep_nearest(std::vector<size_t>& listed, const Observation& observation,
                  const std::vector<int>& named) {
  const View& view = observation.view;
  const Pos middle(view.area.origin.x + view.area.width / 2, view.area.origin.y + view.area.height / 2);
  const Pos centre = view.area.contains(observation.player.pos()) ? observation.player.pos() : middle;
  std::ranges::sort(listed, {}, [&](size_t i) {
    const SeenEntity& seen = view.entities[i];
    return std::pair(std::ranges::binary_search(named, seen.id) ? 0 : manhattan(seen.pos, centre), i);
  });
  listed.resize(kMaxEntitiesInText);
  std::ranges::sort(listed);
}

void append_board(std::string& out, const Observation& observation) {
  const World& world = observation.player.world;
  const View& view = observation.view;
  if (view.area.area() == 0) return;
  if (observation.windowed) {
    out += fmt::format("A window on the {}x{} map; observe with x and y centres it elsewhere.\n",
                       world.bounds.width, world.bounds.height);
  }
  const std::vector<char> glyphs = assign_glyphs(world, view);
  out.append(draw_map(world, view, glyphs)).append(describe_tiles(world, view));

  const std::vector<int> named = named_in(observation.goals);
  std::vector<size_t> listed;
  std::vector<std::pair<char, bool>> explained;
  for (size_t i = 0; i < view.entities.size(); ++i) {
    const SeenEntity& seen = view.entities[i];
    if (seen.id == view.viewer) continue;
    const std::pair kind(glyphs[i], world.traits[seen.id].obstacle);
    const auto same_glyph = std::ranges::find(explained, kind.first, &std::pair<char, bool>::first);
    if (!is_scenery(world, seen) || std::ranges::binary_search(named, seen.id) ||
        (same_glyph != explained.end() && *same_glyph != kind)) {
      listed.push_back(i);
    } else if (same_glyph == explained.end()) {
      explained.push_back(kind);
      out.append(1, kind.first).append(" ").append(printable(world.entity(seen.id).type));
      out += kind.second ? " (blocks)\n" : "\n";
    }
  }

  const size_t in_view = listed.size();
  if (in_view > kMaxEntitiesInText) keep_nearest(listed, observation, named);
  for (const size_t i : listed) {
    const SeenEntity& seen = view.entities[i];
    const std::string details = describe_seen(world, seen);
    out.append(1, glyphs[i])
        .append(" ")
        .append(world.entity(seen.id).id)
        .append(" ")
        .append(describe(seen.pos));
    if (!details.empty()) out.append(" ").append(details);
    append_workings(out, observation, seen);
    out += '\n';
  }
  if (listed.size() < in_view) out += fmt::format("and {} more, further out\n", in_view - listed.size());
}

std::string parameter_text(const Parameter& parameter) {
  std::string kind(kParameterNames[static_cast<size_t>(parameter.kind)]);
  if (parameter.kind == ParameterKind::choice) kind = join(parameter.choices, "|");
  if (parameter.kind == ParameterKind::integer &&
      (parameter.min > -kMaxCounterValue || parameter.max < kMaxCounterValue)) {
    kind = fmt::format("{}..{}", parameter.min, parameter.max);
  }
  return parameter.name + ": " + kind;
}

void append_choices(std::string& out, const Observation& observation) {
  const Player& player = observation.player;
  if (player.fate().status != Status::running) return;
  if (player.pending) {
    out += "\nYou have chosen; the round waits for others. Call observe with wait_seconds.";
    return;
  }
  out.append("\nYou can: ").append(observation.available.empty() ? "wait" : join(observation.available));
  if (!player.alone()) out += ", say";
  for (const int index : observation.custom_actions) {
    const CustomAction& action = player.world.spec.actions[index];
    std::vector<std::string> parameters;
    for (const Parameter& parameter : action.parameters) parameters.push_back(parameter_text(parameter));
    out += '\n' + printable(fmt::format("use {}({}){}{}", action.name, join(parameters),
                                        action.description.empty() ? "" : ": ", action.description));
  }
}

}  // namespace

std::string observation_text(const Observation& observation) {
  const Player& player = observation.player;
  std::string out;
  out.reserve(1024);
  append_self(out, player);
  append_board(out, observation);
  out += goals_text(player, observation.goals);
  for (const auto& [name, value] : observation.counters) out += fmt::format("\n{} = {}", name, value);
  // A lone agent was told when it acted.
  if (!player.alone() && player.state.tick > 0) {
    out += player.fate().last.ok() ? "\nYour last action worked."
                                   : "\nYour last action was refused: " + observation.last_refusal;
  }
  out += messages_text(player.world, observation.messages);
  append_choices(out, observation);
  return out;
}

}  // namespace mcpworld::tools
