#include <fmt/format.h>

#include <algorithm>

#include "runtime/base/text.h"
#include "runtime/render/text.h"
#include "runtime/world/components/combat.h"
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
  out.append(score_text(player)).append(loss_text(player)).append(" You are ").append(self.id);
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
  if (const int damage = damage_of(player.world, player.state, player.id()); damage > 0)
    out += fmt::format(" Damage {}.", damage);
  if (player.body().is(kFrozen) && !player.body().is(kGone)) out += " You are frozen.";
  if (!self.team.empty()) out += " Team: " + printable(self.team) + '.';
  if (!self.role.empty()) out += " Secret role: " + printable(self.role) + '.';
  if (!self.briefing.empty()) out += "\nPrivate briefing: " + printable(self.briefing);
  out += '\n';
}

void append_workings(std::string& out, const Observation& observation, const SeenEntity& seen) {
  const World& world = observation.player.world;
  if (world.entity(seen.id).talks()) out += ", talks";
  if (const int damage = world.entity(seen.id).shown_damage(); damage > 0)
    out += fmt::format("{}damage {}", out.empty() ? "" : ", ", damage);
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

void append_sight(std::string& out, const Observation& observation) {
  const Rect& map = observation.player.world.bounds;
  const Sight sight = observation.player.world.sight(observation.player.id());
  if (observation.windowed) {
    out += fmt::format("A window on the {}x{} map; observe with x and y centres it elsewhere.\n", map.width,
                       map.height);
  } else if (sight.kind == SightKind::square) {
    out += fmt::format("Of the {}x{} map you see {} each way.\n", map.width, map.height, sight.extent);
  } else if (sight.kind == SightKind::cone) {
    out += fmt::format("Of the {}x{} map you see only what is ahead.\n", map.width, map.height);
  }
}

// `listed` are indexes of View::entities. Things that look and work alike share a line.
void append_entities(std::string& out, const Observation& observation, const std::vector<size_t>& listed,
                     const std::vector<char>& glyphs) {
  struct Line {
    char glyph;
    std::string details;
    std::string names;
    bool shared = false;
  };
  const World& world = observation.player.world;
  std::vector<Line> lines;
  lines.reserve(listed.size());
  for (const size_t i : listed) {
    const SeenEntity& seen = observation.view.entities[i];
    std::string details = describe_seen(world, seen);
    append_workings(details, observation, seen);
    auto line = std::ranges::find_if(
        lines, [&](const Line& other) { return other.glyph == glyphs[i] && other.details == details; });
    if (line == lines.end()) {
      line = lines.insert(line, {glyphs[i], std::move(details)});
    } else {
      line->shared = true;
      line->names += ", ";
    }
    line->names.append(world.entity(seen.id).id).append(" ").append(describe(seen.pos));
  }
  for (const Line& line : lines) {
    out.append(1, line.glyph).append(" ").append(line.names);
    if (!line.details.empty()) out.append(line.shared ? " each " : " ").append(line.details);
    out += '\n';
  }
}

void append_board(std::string& out, const Observation& observation) {
  const World& world = observation.player.world;
  const View& view = observation.view;
  if (view.area.area() == 0) return;
  append_sight(out, observation);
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
  append_entities(out, observation, listed, glyphs);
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
  const Spec& spec = player.world.spec;
  const auto talks = [&](const SeenEntity& seen) { return spec.entities[seen.id].talks(); };
  if (!player.alone() || std::ranges::any_of(observation.view.entities, talks)) {
    out += spec.earshot ? fmt::format(", say (heard within {})", *spec.earshot) : ", say";
  }
  if (!player.alone() && spec.round_seconds)
    out += fmt::format(". A round waits {:g} s for you.", *spec.round_seconds);
  for (const int index : observation.custom_actions) {
    const CustomAction& action = spec.actions[index];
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
