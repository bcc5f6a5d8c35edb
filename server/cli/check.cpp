#include "runtime/store/check.h"

#include <fmt/format.h>

#include "runtime/base/progress_bar.h"
#include "runtime/base/text.h"
#include "server/cli/commands.h"
#include "server/cli/counted.h"
#include "server/cli/database_options.h"

namespace mcpworld::cli {
namespace {

struct CheckOptions {
  bool json = false;
  DatabaseOptions database{.access = Access::read};
};

CheckReport check_with_progress(Store& store) {
  std::optional<ProgressBar> bar;
  return check_store(store, [&](int64_t done, int64_t total) {
    if (!bar) bar.emplace(total, "worlds and episodes");
    bar->show(done);
  });
}

int check(const CheckOptions& options) {
  // Named outright, a missing file is an error and does not pass for an empty one.
  const DatabaseOptions named{.access = Access::read, .path = database_path(options.database)};
  const CheckReport report = check_with_progress(*open_store(named));
  const bool sound = report.faults.error_count == 0;
  if (options.json) {
    JsonWriter out;
    out.begin_object().field("ok", sound).field("worlds", report.worlds).field("episodes", report.episodes);
    out.field("fault_count", report.faults.error_count).key("faults").array(report.faults.errors);
    fmt::print("{}\n", out.end_object().str());
  } else {
    if (!sound) fmt::print("{}\n", report.faults.summary());
    fmt::print("{}: {} in {} and {}.{}\n", printable(database_path(options.database)),
               sound ? "ok, no fault" : "damaged, " + counted(report.faults.error_count, "fault"),
               counted(report.worlds, "world"), counted(report.episodes, "episode"),
               sound ? "" : " Restore a backup.");
  }
  return sound ? 0 : 1;
}

void declare_check(Command& command) {
  const auto options = std::make_shared<CheckOptions>();
  command.flag("--json", options->json, "Print one JSON object");
  declare_database_options(command, options->database);
  command.footer("Exits with 0 if the database is sound, 1 if it has faults, and 2 if it cannot be opened.");
  command.on_run([options] { return check(*options); });
}

const RegisterCommand kCheck("check", "Check the database: its structure, every proof and every episode",
                             declare_check);

}  // namespace
}  // namespace mcpworld::cli
