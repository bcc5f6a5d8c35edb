#include <fmt/format.h>

#include "runtime/base/text.h"
#include "runtime/formats/calls.h"
#include "runtime/formats/spec_writer.h"
#include "runtime/render/text.h"
#include "runtime/store/listing.h"
#include "runtime/world/english.h"
#include "server/cli/catalog_option.h"
#include "server/cli/commands.h"
#include "server/cli/counted.h"
#include "server/cli/playback/run_log.h"
#include "server/cli/subject.h"
#include "tools/results/observation.h"

namespace mcpworld::cli {
namespace {

struct ShowOptions {
  SubjectOptions subject;
  CatalogOption catalog;
  bool plan = false;
  bool maps = false;
  bool json = false;
};

void print_fact(std::string_view label, std::string_view text) {
  if (!text.empty()) fmt::print("{:<11} {}\n", label, printable(text));
}

void print_record(const WorldRecord& record) {
  print_fact("Proof", record.proved ? fmt::format("a plan of {}{}", counted(record.plan_rounds, "tick"),
                                                  record.optimal ? ", proved shortest" : "")
                                    : "none: admitted with --allow-unproved");
  const auto parsed = [](const std::string& text) { return Json::try_parse(text).value_or(Json()); };
  print_fact("Difficulty", parsed(record.difficulty)["level"].text());
  print_fact("Designer", parsed(record.design_log)["model"].text());
  for (const Json part : parsed(record.ignored)) {
    print_fact("Ignored", fmt::format("{}: {}", in_quotes(part["part"].text()), part["why"].text()));
  }
}

void print_world(const Subject& subject) {
  const World& world = *subject.world;
  print_fact("World", fmt::format("{}{}x{}, {} movement, at most {}",
                                  subject.record ? subject.record->id + ", " : "", world.spec.width,
                                  world.spec.height, kMovementNames[static_cast<size_t>(world.spec.movement)],
                                  counted(world.max_steps, "tick")));
  print_fact("Prompt", world.spec.prompt);
  if (subject.record) print_record(*subject.record);
}

void print_episode(const Subject& subject) {
  const EpisodeSummary episode = summarize_episode(*subject.store, *subject.seat);
  print_fact("Episode", episode.handle);
  print_fact("Status",
             fmt::format("{} at tick {}, reward {:.3f}; {} refused, {} malformed", name_of(episode.status),
                         episode.tick, episode.reward, episode.refused, episode.malformed));
  print_fact("Seed", std::to_string(episode.seed));
  print_fact("Fork of", episode.forked_from);
  const World& world = *subject.world;
  const SnapshotPtr latest = subject.store->snapshot(*subject.seat);
  const std::vector<std::string> seats = episode_handles(*subject.store, *subject.seat).seats;
  for (int agent = 0; agent < std::ssize(seats); ++agent) {
    const EntitySpec& seated = world.entity(world.agents[agent]);
    print_fact("Seat", fmt::format("{} {}{}, {}{}", seats[agent], seated.id,
                                   seated.role.empty() ? "" : " (" + seated.role + ")",
                                   name_of(latest->state.agents[agent].status),
                                   latest->has_chosen(agent)
                                       ? "; has chosen " + describe(world.spec, *latest->choices[agent])
                                       : ""));
  }
}

void print_state(const World& world, const State& state) {
  fmt::print("\nAt tick {}:\n{}", state.tick, draw_text(world, look(world, state, kNoEntity)));
  for (const std::vector<int>& side : world.sides) {
    std::vector<std::string_view> names;
    for (const int agent : side) names.push_back(world.entity(world.agents[agent]).id);
    const tools::Player player{world, state, side.front()};
    fmt::print("\n{}{}\n", world.sides.size() > 1 ? fmt::format("For {}:\n", join(names)) : "",
               tools::goals_text(player, tools::goals_of(player)));
  }
}

std::string world_json(const Subject& subject) {
  const WorldRecord record = subject.record ? *subject.record : make_world_record(*subject.world, {}, false);
  JsonWriter out;
  out.begin_object()
      .field("world", record.id)
      .key("spec")
      .raw(record.spec)
      .field("max_steps", subject.world->max_steps);
  if (subject.record)
    out.field("proved", record.proved).field("optimal", record.optimal).key("plan").raw(record.plan);
  for (const auto& [name, json] : {std::pair{"difficulty", &record.difficulty},
                                   {"brief", &record.brief},
                                   {"ignored", &record.ignored},
                                   {"design", &record.design_log}}) {
    if (!json->empty()) out.key(name).raw(*json);
  }
  return out.end_object().take();
}

// What there is to log: an episode's play, or with --plan a world's proof.
std::optional<Playthrough> playthrough_of(const Subject& subject, const ShowOptions& options) {
  if (!options.plan) {
    if (!subject.seat) return std::nullopt;
    return episode_playthrough(*subject.store, *subject.seat, subject.state.tick);
  }
  std::optional<Playthrough> game =
      subject.record ? plan_playthrough(*subject.store, subject.record->id) : std::nullopt;
  if (!game) throw InputError("no plan is stored for this world; `mcp-world verify` searches for one");
  return game;
}

int show(const ShowOptions& options) {
  options.catalog.apply();
  const Subject subject = resolve_subject(options.subject);
  const std::optional<Playthrough> game = playthrough_of(subject, options);
  if (options.json) {
    fmt::print("{}", game ? trajectory_line(*game) : world_json(subject) + '\n');
    return 0;
  }
  if (subject.seat) print_episode(subject);
  print_world(subject);
  if (game) {
    fmt::print("\n");
    print_run_log(*game, options.maps);
  }
  print_state(*subject.world, subject.state);
  return 0;
}

void declare_show(Command& command) {
  const auto options = std::make_shared<ShowOptions>();
  declare_subject_options(command, options->subject).required();
  command.flag("--plan", options->plan, "Log the stored plan of the world");
  command.flag("--maps", options->maps, "Draw the map after each step of the log");
  command.flag("--json", options->json, "Print one JSON object");
  options->catalog.declare(command);
  command.on_run([options] { return show(*options); });
}

const RegisterCommand kShow("show", "Show a world, or an episode step by step", declare_show);

}  // namespace
}  // namespace mcpworld::cli
