#include <fmt/format.h>

#include <memory>
#include <thread>

#include "runtime/base/digest.h"
#include "runtime/base/file.h"
#include "runtime/base/ordered_work.h"
#include "runtime/base/progress_bar.h"
#include "runtime/base/rng.h"
#include "runtime/base/text.h"
#include "runtime/design/design.h"
#include "runtime/generate/brief_json.h"
#include "runtime/render/text.h"
#include "runtime/store/worlds.h"
#include "runtime/world/english.h"
#include "server/cli/catalog_option.h"
#include "server/cli/commands.h"
#include "server/cli/database_options.h"
#include "tools/intake.h"

namespace mcpworld::cli {
namespace {

constexpr int64_t kMaxCount = 100'000'000;
constexpr int kMaxJobs = 256;

struct GenerateCommand {
  std::string prompt;
  std::string brief_file;
  std::optional<int64_t> seed;
  int64_t count = 1;
  int jobs = static_cast<int>(std::max(1U, std::thread::hardware_concurrency()));
  bool json = false;
  GenerateOptions options;
  DesignOptions design;
  DatabaseOptions database;
  CatalogOption catalog;
};

// A world, ready to be stored and printed.
struct Made {
  WorldRecord record;
  std::string output;
  std::vector<Ignored> ignored;
};

std::string json_line(const WorldRecord& record, uint64_t seed) {
  JsonWriter out;
  out.reserve(record.spec.size() + record.plan.size() + 1024);
  out.begin_object().field("world", record.id).field("seed", seed);
  out.key("spec").raw(record.spec).key("plan").raw(record.plan).field("optimal", record.optimal);
  out.key("brief").raw(record.brief).key("ignored").raw(record.ignored);
  if (!record.difficulty.empty()) out.key("difficulty").raw(record.difficulty);
  if (!record.design_log.empty()) out.key("design").raw(record.design_log);
  return out.end_object().take() + "\n";
}

std::string summary_line(const WorldRecord& record, const Report& report, uint64_t seed) {
  const std::string grade =
      report.difficulty ? fmt::format(", {}", kGradeNames[static_cast<int>(report.difficulty->grade)]) : "";
  return fmt::format("{}  seed {}  {}x{}  {}{} steps{}\n", record.id, seed, record.width, record.height,
                     record.optimal ? "" : "at most ", record.plan_rounds, grade);
}

std::string portrait(const World& world) {
  return fmt::format("{}\n{}\n\n", draw_text(world, look(world, world.start, kNoEntity)),
                     printable(describe_objective(world.spec, world.entity(world.agents[0]))));
}

Made prepare(const GenerateCommand& command, Design design, uint64_t seed) {
  const Report& report = design.report;
  WorldRecord record = tools::record_of(design);
  std::string output =
      command.json ? json_line(record, seed)
                   : (command.count == 1 ? portrait(*report.world) : "") + summary_line(record, report, seed);
  return {std::move(record), std::move(output), std::move(design.ignored)};
}

void print_attempt(const DesignAttempt& attempt) { fmt::print(stderr, "{}\n", attempt.describe()); }

Outline read_outline(const GenerateCommand& command, const Designer& designer, uint64_t seed) {
  DesignRequest request{.prompt = command.prompt, .options = command.options, .seed = seed};
  std::vector<Ignored> unknown_fields;
  if (!command.brief_file.empty()) {
    const std::string text = read_text_file(command.brief_file);
    try {
      request.brief = read_brief(Json::parse(text), unknown_fields);
    } catch (const InputError& error) {
      if (command.brief_file == "-") throw;
      throw InputError(fmt::format("{}: {}", printable(command.brief_file), error.what()));
    }
  } else if (trim(command.prompt).empty()) {
    throw InputError(
        "say what to make, as in: mcp-world generate \"put the gem in the chest\"; or give --brief FILE");
  }
  Outline outline = designer.outline(request, print_attempt);
  outline.ignored.insert(outline.ignored.end(), unknown_fields.begin(), unknown_fields.end());
  return outline;
}

// Tells of each part once, however many worlds ignore it.
void warn_of(const std::vector<Ignored>& ignored, std::vector<std::string>& told) {
  for (const Ignored& item : ignored) {
    if (std::ranges::find(told, item.part) != told.end()) continue;
    told.push_back(item.part);
    fmt::print(stderr, "ignored {}: {}\n", in_quotes(item.part), printable(item.why));
  }
}

int run(const GenerateCommand& command) {
  command.catalog.apply();
  const uint64_t last_first_seed = kMaxSeed - (command.count - 1);
  const uint64_t first_seed = command.seed ? *command.seed : random_seed() % (last_first_seed + 1);
  if (first_seed > last_first_seed)
    throw InputError(fmt::format("--seed and --count go past the last seed, {}; lower one", kMaxSeed));
  const Designer designer(command.design);
  const std::unique_ptr<Store> store = open_store(command.database);
  const Outline outline = read_outline(command, designer, first_seed);

  OrderedWork<Made> work(command.count, command.jobs, [&](int64_t index) {
    const uint64_t seed = first_seed + index;
    return prepare(command, designer.build(outline, seed, print_attempt), seed);
  });
  ProgressBar progress(command.count, "worlds");
  std::vector<std::string> told;
  for (int64_t done = 0; done < command.count; progress.show(done)) {
    std::vector<Made> batch = work.next_batch();
    std::vector<WorldRecord> records;
    std::string output;
    progress.clear();
    for (Made& made : batch) {
      records.push_back(std::move(made.record));
      output += made.output;
      if (!command.json) warn_of(made.ignored, told);
    }
    // A world is printed only once it is stored.
    add_worlds(*store, records);
    write_file("-", output);
    done += std::ssize(batch);
  }
  return 0;
}

void declare_generate(Command& command) {
  const auto given = std::make_shared<GenerateCommand>();
  command.option("PROMPT", given->prompt, "What the world is about, in plain English");
  command
      .option("--brief", given->brief_file,
              "A brief in JSON, in place of reading the prompt; - is standard input")
      .value_name("FILE");
  command.option("--seed", given->seed, "The same seed gives the same world; by default one is drawn")
      .range(0, kMaxSeed);
  command.option("--count", given->count, "How many worlds, from consecutive seeds").range(1, kMaxCount);
  command.option("-j,--jobs", given->jobs, "Threads to use; by default one for each core").range(1, kMaxJobs);
  command.flag("--json", given->json, "Print a line of JSON for each world");
  declare_generate_options(command, given->options);
  command.option("--view", given->options.view,
                 "What agents see: everything, cone, cone:SIZE, square or square:RADIUS");
  declare_design_options(command, given->design);
  declare_database_options(command, given->database);
  given->catalog.declare(command);
  command.footer(
      "Examples:\n"
      "  mcp-world generate \"pull the lever to cross the river and fetch the gold\"\n"
      "  mcp-world generate \"a maze with three locked doors\" --difficulty hard --seed 1 --count 100 "
      "--json");
  command.on_run([given] { return run(*given); });
}

const RegisterCommand kGenerate("generate", "Make worlds from a sentence, prove them and store them",
                                declare_generate);

}  // namespace
}  // namespace mcpworld::cli
