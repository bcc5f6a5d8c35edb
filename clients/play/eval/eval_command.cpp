#include "clients/play/eval/eval_command.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "clients/play/eval/report.h"
#include "clients/play/eval/runner.h"
#include "clients/play/interrupt.h"
#include "clients/play/launch.h"
#include "runtime/base/file.h"
#include "runtime/base/log.h"
#include "runtime/base/text.h"

namespace mcpworld::play {
namespace {

constexpr int kMaxJobs = 64;
constexpr int kMaxTaskRetries = 20;
constexpr size_t kMaxComparedRuns = 5;

struct EvalFlags {
  std::string suite = "standard";
  ContestantOptions contestant;
  ServerOptions server;
  std::string run;
  std::string shard = "0/1";
  int jobs = 4;
  int retries = 2;
  bool pin = false;
  std::string report;
  std::vector<std::string> compare;
  bool json = false;
  std::string csv;
  std::string html;
};

Host open_operator(const ServerOptions& options) {
  Host host = open_host(options);
  if (!host.has_tool("open_run"))
    throw InputError("the server has no tools for runs; start it with --role operator");
  return host;
}

void pin(const EvalFlags& options) {
  const std::string& path = options.suite;
  if (std::error_code unreadable; !std::filesystem::is_regular_file(path, unreadable))
    throw InputError(
        fmt::format("--pin rewrites a file, and --suite {} is none; give a suite's path", in_quotes(path)));
  const Suite suite = read_suite(read_text_file(path), path, Pins::discard);
  ServerOptions server = options.server;
  if (server.url.empty() && server.database.empty()) server.database = ":memory:";
  Host host = open_operator(server);
  // Through a second file, so that a full disk cannot cost the suite.
  const std::filesystem::path file = std::filesystem::canonical(path);
  const std::string draft = file.string() + ".pinning";
  write_file(draft, pinned_text(suite, prepare_worlds(host, suite, suite.tasks)));
  std::filesystem::permissions(draft, std::filesystem::status(file).permissions());
  std::filesystem::rename(draft, file);
  fmt::print("Pinned {} worlds in {}.\n", suite.tasks.size(), printable(path));
}

// Before any play, so that a slip costs no run.
void check_outputs(const EvalFlags& options) {
  if (std::ranges::count(std::array{options.json, options.csv == "-", options.html == "-"}, true) > 1)
    throw InputError("only one of --json, --csv and --html can go to standard output; name a file");
  if (options.compare.size() > kMaxComparedRuns)
    throw InputError(fmt::format("--compare takes up to {} runs", kMaxComparedRuns));
  for (const std::string& path : {options.csv, options.html}) {
    std::error_code unreadable;
    if (path.empty()) continue;
    if (!std::filesystem::is_directory(std::filesystem::absolute(path).parent_path(), unreadable))
      throw InputError(fmt::format("{} cannot be written: its folder does not exist", path));
    for (const std::string& input : {options.server.database, options.suite}) {
      if (std::filesystem::equivalent(path, input, unreadable))
        throw InputError(
            fmt::format("{} is the database or the suite; name another file for the report", path));
    }
  }
}

// The server would create it.
void check_database_exists(const ServerOptions& server) {
  const std::string& path = server.database;
  std::error_code unreadable;
  if (server.command.empty() && !path.empty() && !std::filesystem::exists(path, unreadable))
    throw InputError(
        fmt::format("--db: {} does not exist; name the file that holds the run", in_quotes(path)));
}

std::vector<RunResults> fetch_others(Host& host, const EvalFlags& options) {
  std::vector<RunResults> others;
  others.reserve(options.compare.size());
  for (const std::string& name : options.compare) others.push_back(fetch_results(host, name));
  return others;
}

void report(Host& host, const RunResults& run, const std::vector<RunResults>& others,
            const EvalFlags& options) {
  std::vector<Comparison> comparisons;
  comparisons.reserve(others.size());
  for (const RunResults& other : others) comparisons.push_back(compare(run, other));
  if (options.csv != "-" && options.html != "-")
    write_file("-", (options.json ? report_json : report_text)(run, comparisons));
  if (!options.csv.empty()) write_file(options.csv, report_csv(run, comparisons));
  if (!options.html.empty()) write_file(options.html, report_html(host, run, comparisons));
}

void evaluate(const EvalFlags& options) {
  const Suite suite = load_suite(options.suite);
  const Contestant contestant(options.contestant);
  if (contestant.is_outside() && options.server.url.empty()) {
    throw InputError(
        "--outside needs a server that stays up: start `mcp-world serve --role operator --http PORT --token "
        "TOKEN` "
        "and give its --url");
  }
  RunPlan plan{options.run.empty() ? contestant.run_name(suite) : options.run, read_shard(options.shard),
               options.jobs, options.retries};
  Host host = open_operator(options.server);
  if (contestant.is_outside()) {
    write_file("-", hand_out_run(host, suite, contestant, plan));
    log_info(printable("when the agent is done, score it with --report " + plan.name));
    return;
  }
  const std::vector<RunResults> others = fetch_others(host, options);
  plan.cancel = CancelToken(catch_interrupts());
  const std::string kept = fmt::format("Run {} is kept; the same command resumes it.", plan.name);
  try {
    play_run(host, suite, contestant, plan);
  } catch (const InputError&) {
    throw;
  } catch (const Error& error) {
    throw Error(fmt::format("{}\n{}", plan.cancel.requested() ? "interrupted" : error.what(), kept));
  }
  const RunResults run = fetch_results(host, plan.name);
  const int failed = run.total.ended(Finish::provider_failure);
  if (failed > 0 && run.total.episodes == 0) throw Error("the provider failed every task\n" + kept);
  if (failed > 0)
    log_warning(printable(fmt::format("tasks left by the provider's failures: {}. {}", failed, kept)));
  report(host, run, others, options);
}

int run_eval(const EvalFlags& options) {
  check_outputs(options);
  const ContestantOptions& who = options.contestant;
  const bool plays = !who.policy.empty() || !who.model.model.empty() || !who.outside.empty();
  if (plays && (options.pin || !options.report.empty()))
    throw InputError("--report and --pin play nothing; leave out --policy, --model and --outside");
  if (options.pin) {
    pin(options);
  } else if (!options.report.empty()) {
    check_database_exists(options.server);
    Host host = open_operator(options.server);
    const RunResults results = fetch_results(host, options.report);
    report(host, results, fetch_others(host, options), options);
  } else {
    evaluate(options);
  }
  return 0;
}

}  // namespace

void declare_eval(Command& program, bool leads) {
  Command command = program.subcommand("eval", "Score a model, a policy or an outside agent on a suite");
  const auto options = std::make_shared<EvalFlags>();
  const Option suite = command
                           .option("--suite", options->suite,
                                   "A suite's file, or " + join(built_in_suites()) + "; standard by default")
                           .value_name("NAME|FILE");
  declare_contestant_options(command, options->contestant);
  const Option name =
      command.option("--run", options->run, "The run's name; by default it follows from the configuration")
          .value_name("NAME");
  command.option("-j,--jobs", options->jobs, "Episodes at once; 4 by default")
      .value_name("N")
      .range(1, kMaxJobs);
  const Option shard =
      command.option("--shard", options->shard, "Play only every Nth task, from the Ith; I counts from 0")
          .value_name("I/N");
  command
      .option("--retries", options->retries,
              "New attempts at a task after a provider's failure; 2 by default")
      .value_name("N")
      .range(0, kMaxTaskRetries);
  command.flag("--pin", options->pin, "Write the ids of the suite's worlds into its file").excludes(shard);
  command.option("--report", options->report, "Report this stored run without playing")
      .value_name("RUN")
      .excludes(suite)
      .excludes(name)
      .excludes(shard);
  command.option("--compare", options->compare, "Compare with this stored run, task by task; may be repeated")
      .value_name("RUN");
  command.flag("--json", options->json, "Print the report as one line of JSON");
  command.option("--csv", options->csv, "Also write a row for each task").value_name("FILE");
  command.option("--html", options->html, "Also write a page with plots and replays").value_name("FILE");
  declare_server_options(command, options->server);
  command.footer(R"(Examples:
  mcp-play eval --suite standard --policy solver --run baseline
  mcp-play eval --suite standard --model anthropic:MODEL --jobs 8 --compare baseline --html report.html
  mcp-play eval --report baseline --csv baseline.csv

The same command again resumes a run. The exit code is 0 whatever the score, and 2 for a fault.)");
  command.on_run([options, leads] {
    if (!leads) throw InputError("write eval first, and its flags after it");
    return run_eval(*options);
  });
}

}  // namespace mcpworld::play
