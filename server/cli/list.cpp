#include <fmt/format.h>

#include <algorithm>
#include <ctime>

#include "runtime/base/json.h"
#include "runtime/base/text.h"
#include "runtime/formats/world_reader.h"
#include "runtime/store/runs.h"
#include "runtime/store/worlds.h"
#include "server/cli/commands.h"
#include "server/cli/counted.h"
#include "server/cli/database_options.h"
#include "server/cli/episode_filter.h"
#include "tools/examples.h"

namespace mcpworld::cli {
namespace {

constexpr int kMaxListed = 1'000'000;
constexpr size_t kPromptColumnBytes = 60;

struct ListOptions {
  std::string kind;
  Page page;
  std::string search;
  std::string world;
  EpisodeFilterOptions filter;
  bool json = false;
  DatabaseOptions database{.access = Access::read};

  // With no kind named, a filter says which one is meant.
  bool shows(std::string_view wanted) const {
    if (!kind.empty()) return kind == wanted;
    if (!world.empty() || filter.any()) return wanted == "episodes";
    return search.empty() || wanted == "worlds";
  }
};

using Rows = std::vector<std::vector<std::string>>;

// The first row is the heading.
void print_table(const Rows& rows) {
  fmt::print("\n");
  std::vector<size_t> widths(rows[0].size());
  for (const auto& row : rows) {
    for (size_t column = 0; column < row.size(); ++column)
      widths[column] = std::max(widths[column], row[column].size());
  }
  for (const auto& row : rows) {
    std::string line;
    for (size_t column = 0; column < row.size(); ++column)
      line += fmt::format("{:<{}}", row[column], widths[column] + 2);
    fmt::print("{}\n", printable(trim(line)));
  }
}

std::string local_time(int64_t seconds) {
  const auto time = static_cast<std::time_t>(seconds);
  std::tm parts{};
  char text[32];
  return {text, localtime_r(&time, &parts) ? std::strftime(text, sizeof text, "%F %R", &parts) : 0};
}

template <typename Summary>
void print_next_page(std::string_view kind, const std::vector<Summary>& listed, const Page& page) {
  if (std::ssize(listed) < page.limit || listed.back().number == 1) return;
  fmt::print("For older ones: list {} --before {}\n", kind, listed.back().number);
}

void print_worlds(const std::vector<WorldSummary>& worlds, const Page& page) {
  Rows rows{{"WORLD", "SIZE", "AGENTS", "PLAN", "DIFFICULTY", "STORED", "PROMPT"}};
  for (const WorldSummary& world : worlds) {
    rows.push_back(
        {world.id, fmt::format("{}x{}", world.width, world.height), std::to_string(world.agents),
         world.proved ? fmt::format("{}{}", world.plan_rounds, world.optimal ? " shortest" : "") : "unproved",
         Json::try_parse(world.difficulty).value_or(Json())["level"].text(), local_time(world.created_at),
         printable(world.prompt, kPromptColumnBytes)});
  }
  print_table(rows);
  print_next_page("worlds", worlds, page);
}

void print_episodes(const std::vector<EpisodeSummary>& episodes, const Page& page) {
  Rows rows{{"EPISODE", "WORLD", "STATUS", "TICK", "REWARD", "LAST PLAYED"}};
  for (const EpisodeSummary& episode : episodes) {
    rows.push_back({episode.handle, episode.world, std::string(name_of(episode.status)),
                    fmt::format("{}/{}", episode.tick, episode.max_steps),
                    fmt::format("{:.3f}", episode.reward), local_time(episode.active_at)});
  }
  print_table(rows);
  print_next_page("episodes", episodes, page);
}

void print_runs(const std::vector<RunSummary>& runs) {
  Rows rows{{"RUN", "TASKS", "FINISHED", "WON", "STARTED"}};
  for (const RunSummary& run : runs) {
    rows.push_back({run.name, std::to_string(run.tasks), std::to_string(run.finished),
                    std::to_string(run.won), local_time(run.created_at)});
  }
  print_table(rows);
}

template <typename Summary>
void write_summaries(JsonWriter& out, std::string_view name, const std::vector<Summary>& summaries) {
  out.begin_array(name);
  for (const Summary& summary : summaries) write_summary(out, summary);
  out.end_array();
}

void print_examples() {
  Rows rows{{"EXAMPLE", "SIZE", "AGENTS", "PROMPT"}};
  for (const tools::Example& example : tools::examples()) {
    const Spec spec = read_world(example.text, 0).spec;
    rows.push_back({std::string(example.name), fmt::format("{}x{}", spec.width, spec.height),
                    std::to_string(std::ranges::count_if(spec.entities, &EntitySpec::is_agent)),
                    spec.prompt.empty() ? spec.mission : spec.prompt});
  }
  print_table(rows);
}

int list_examples(bool json) {
  if (json) {
    fmt::print(
        "{}\n",
        JsonWriter().begin_object().key("examples").array(names_in(tools::examples())).end_object().str());
  } else {
    print_examples();
  }
  return 0;
}

int list(const ListOptions& options) {
  if (!options.search.empty() && !options.shows("worlds")) throw InputError("--search is for `list worlds`");
  if ((!options.world.empty() || options.filter.any()) && !options.shows("episodes")) {
    throw InputError("--world, --run and --status are for `list episodes`");
  }
  if (options.kind == "examples") return list_examples(options.json);
  const std::unique_ptr<Store> opened = open_store(options.database);
  Store& store = *opened;
  const std::optional<std::string> world = options.world.empty() ? "" : find_world_id(store, options.world);
  if (!world)
    throw InputError(fmt::format("--world: no stored world's id starts with {}", in_quotes(options.world)));

  std::vector<WorldSummary> worlds;
  std::vector<EpisodeSummary> episodes;
  std::vector<RunSummary> runs;
  if (options.shows("worlds")) worlds = list_worlds(store, options.page, options.search);
  if (options.shows("episodes"))
    episodes = list_episodes(store, options.page, options.filter.resolve(store, *world));
  if (options.shows("runs")) runs = list_runs(store);
  const Totals totals = count_all(store);

  if (options.json) {
    JsonWriter out;
    out.begin_object()
        .begin_object("totals")
        .field("worlds", totals.worlds)
        .field("episodes", totals.episodes);
    out.field("runs", totals.runs).end_object();
    if (options.shows("worlds")) write_summaries(out, "worlds", worlds);
    if (options.shows("episodes")) write_summaries(out, "episodes", episodes);
    if (options.shows("runs")) write_summaries(out, "runs", runs);
    fmt::print("{}\n", out.end_object().str());
    return 0;
  }
  fmt::print("{} holds {}, {} and {}.\n", printable(database_path(options.database)),
             counted(totals.worlds, "world"), counted(totals.episodes, "episode"),
             counted(totals.runs, "run"));
  if (!worlds.empty()) print_worlds(worlds, options.page);
  if (!episodes.empty()) print_episodes(episodes, options.page);
  if (!runs.empty()) print_runs(runs);
  return 0;
}

void declare_list(Command& command) {
  const auto options = std::make_shared<ListOptions>();
  command.option("KIND", options->kind, "List only these").one_of({"worlds", "episodes", "runs", "examples"});
  command.option("--limit", options->page.limit, "At most this many worlds, and episodes (default: 50)")
      .value_name("N")
      .range(1, kMaxListed);
  command.option("--before", options->page.before, "Go on from where an earlier page ended")
      .value_name("NUMBER");
  command.option("--search", options->search, "Only the worlds with this in their prompt").value_name("TEXT");
  command.option("--world", options->world, "Only the episodes of this world").value_name("ID");
  options->filter.declare(command);
  command.flag("--json", options->json, "Print one JSON object");
  declare_database_options(command, options->database);
  command.on_run([options] { return list(*options); });
}

const RegisterCommand kList("list", "List stored worlds, episodes and evaluation runs, newest first",
                            declare_list);

}  // namespace
}  // namespace mcpworld::cli
