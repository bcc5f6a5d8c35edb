#include "runtime/store/merge.h"

#include <fmt/format.h>

#include "runtime/base/progress_bar.h"
#include "runtime/base/text.h"
#include "runtime/store/listing.h"
#include "server/cli/commands.h"
#include "server/cli/counted.h"
#include "server/cli/database_options.h"

namespace mcpworld::cli {
namespace {

struct MergeOptions {
  std::vector<std::string> sources;
  bool json = false;
  DatabaseOptions database;
};

std::unique_ptr<Store> open_source(const std::string& path) {
  return std::make_unique<Store>(StoreSettings{.path = path, .access = Access::read});
}

MergeReport merge_file(Store& target, const std::string& path) {
  const std::unique_ptr<Store> source = open_source(path);
  try {
    const Totals totals = count_all(*source);
    ProgressBar bar(totals.worlds + totals.episodes, "worlds and episodes");
    return merge_stores(target, *source, [&](int64_t done) { bar.show(done); });
  } catch (const StoreError& error) {
    throw StoreError(
        fmt::format("while merging {}: {}. What was merged so far is kept, and the merge may be repeated",
                    printable(path), error.what()));
  }
}

std::string report_json(const std::string& path, const MergeReport& report) {
  JsonWriter out;
  out.begin_object().field("source", path).field("worlds", report.worlds).field("episodes", report.episodes);
  out.field("advanced", report.advanced).field("diverged", report.diverged).field("runs", report.runs);
  out.field("tasks", report.tasks).key("renamed_runs").array(report.renamed_runs);
  return out.end_object().take();
}

std::string report_text(const std::string& path, const MergeReport& report) {
  std::string text = fmt::format("{}: added {}, {}, {} and {}", printable(path),
                                 counted(report.worlds, "world"), counted(report.episodes, "episode"),
                                 counted(report.runs, "run"), counted(report.tasks, "task"));
  if (report.advanced > 0)
    text += fmt::format("\n  {} had got further there", counted(report.advanced, "episode"));
  if (report.diverged > 0) {
    text += fmt::format("\n  {} had gone another way there, and came in under a new handle",
                        counted(report.diverged, "episode"));
  }
  for (const std::string& name : report.renamed_runs) {
    text += fmt::format("\n  a run's name was taken by one with another configuration; it is now {}",
                        printable(name));
  }
  return text;
}

int merge(const MergeOptions& options) {
  for (const std::string& path : options.sources)
    open_source(path);  // refuse a wrong one before anything changes
  const std::unique_ptr<Store> target = open_store(options.database);
  for (const std::string& path : options.sources) {
    const MergeReport report = merge_file(*target, path);
    fmt::print("{}\n", options.json ? report_json(path, report) : report_text(path, report));
  }
  return 0;
}

void declare_merge(Command& command) {
  const auto options = std::make_shared<MergeOptions>();
  command.option("SOURCE", options->sources, "The databases to copy from; they are only read").required();
  command.flag("--json", options->json, "Print a line of JSON for each source");
  declare_database_options(command, options->database);
  command.footer("Example: mcp-world merge shard-*.db --db all.db");
  command.on_run([options] { return merge(*options); });
}

const RegisterCommand kMerge("merge", "Copy other databases into this one; safe to repeat", declare_merge);

}  // namespace
}  // namespace mcpworld::cli
