// mcp-world verify: the four checks on a world file, or on every level of a Sokoban collection.
#include "runtime/verify/verify.h"

#include <fmt/format.h>

#include <memory>

#include "runtime/base/file.h"
#include "runtime/base/text.h"
#include "runtime/formats/sokoban.h"
#include "server/cli/catalog_option.h"
#include "server/cli/commands.h"

namespace mcpworld::cli {
namespace {

constexpr int kExitRejected = 1;
constexpr int kExitUndecided = 3;

struct VerifyCommand {
  std::string file;
  std::optional<int> level;
  std::optional<std::string> view;
  int64_t budget = kDefaultBudget;
  bool json = false;
  bool all_levels = false;
  bool quick = false;
  CatalogOption catalog;

  int run() const {
    catalog.apply();
    const std::string text = read_text_file(file);
    if (all_levels) return verify_levels(text);
    const Report report = check(read_world(text, level));
    write_file("-", json ? json_line(report, std::nullopt) : describe(report));
    return report.valid() ? 0 : report.undecided() ? kExitUndecided : kExitRejected;
  }

  int verify_levels(std::string_view text) const {
    const std::vector<SokobanLevel> levels = split_sokoban(text);
    if (levels.empty()) throw InputError(in_quotes(file) + " has no Sokoban level; leave out --all-levels");
    size_t valid = 0;
    size_t undecided = 0;
    for (size_t index = 0; index < levels.size(); ++index) {
      const Report report = check(read_sokoban(levels[index]));
      valid += report.valid() ? 1 : 0;
      undecided += report.undecided() ? 1 : 0;
      write_file("-", json ? json_line(report, index) : summary_line(report, index, levels[index].title));
    }
    const size_t rejected = levels.size() - valid - undecided;
    if (!json)
      write_file("-", fmt::format("{} valid, {} rejected, {} undecided\n", valid, rejected, undecided));
    return rejected > 0 ? kExitRejected : undecided > 0 ? kExitUndecided : 0;
  }

  Report check(Reading reading) const {
    if (view) reading.spec.sight = read_sight(*view);
    return verify(std::move(reading),
                  {.search = {.budget = budget, .shortest = !quick}, .gates = !quick, .difficulty = !quick});
  }

  static std::string json_line(const Report& report, std::optional<size_t> level) {
    JsonWriter out;
    out.begin_object();
    if (level) out.field("level", *level);
    write_report_members(out, report);
    return out.end_object().take() + "\n";
  }

  static std::string summary_line(const Report& report, size_t level, std::string_view title) {
    const std::string finding =
        report.valid() ? report.check(Stage::solvable).message : printable(describe_faults(report));
    return fmt::format("level {}{}: {}\n", level, title.empty() ? "" : " " + in_quotes(title), finding);
  }
};

void declare_verify(Command& command) {
  const auto options = std::make_shared<VerifyCommand>();
  command.option("FILE", options->file, "A spec, a scene or Sokoban levels; - for standard input").required();
  command.flag("--json", options->json, "Print the report as one line of JSON");
  const Option level =
      command.option("--level", options->level, "Which level of a Sokoban collection, from 0")
          .value_name("N");
  command.flag("--all-levels", options->all_levels, "Verify every level of a collection, a line each")
      .excludes(level);
  command
      .option("--view", options->view, "Verify with this sight: everything, cone[:SIZE] or square[:RADIUS]")
      .value_name("VIEW");
  command
      .option("--budget", options->budget,
              fmt::format("States to search before giving up ({})", kDefaultBudget))
      .value_name("N")
      .range(1, kMaxBudget);
  command.flag("--quick", options->quick, "Stop at the verdict: no shortest plan, gates or difficulty");
  options->catalog.declare(command);
  command.footer("Exit status: 0 valid, 1 rejected, 2 unreadable, 3 undecided within the budget.");
  command.on_run([options] { return options->run(); });
}

const RegisterCommand kVerify("verify", "Check a world and prove that it can be won", declare_verify);

}  // namespace
}  // namespace mcpworld::cli
