#include <fmt/format.h>

#include "runtime/base/text.h"
#include "runtime/store/history.h"
#include "runtime/store/listing.h"
#include "server/cli/commands.h"
#include "server/cli/database_options.h"

namespace mcpworld::cli {
namespace {

struct ReplayOptions {
  std::string episode;
  bool json = false;
  DatabaseOptions database{.access = Access::read};
};

int replay_and_confirm(const ReplayOptions& options) {
  const std::unique_ptr<Store> store = open_store(options.database);
  const std::optional<std::string> handle = find_episode_handle(*store, options.episode);
  if (!handle) {
    throw InputError(fmt::format("no episode's handle starts with {}; `mcp-world list episodes` shows them",
                                 in_quotes(options.episode)));
  }
  const Seat seat = store->open(*handle);
  const EpisodeSummary stored = summarize_episode(*store, seat);
  const std::vector<std::string> faults = confirm_episode(*store, seat);
  if (options.json) {
    JsonWriter out;
    out.begin_object().field("episode", stored.handle).field("confirmed", faults.empty());
    out.field("status", name_of(stored.status)).field("tick", stored.tick).field("reward", stored.reward);
    fmt::print("{}\n", out.key("faults").array(faults).end_object().str());
  } else if (faults.empty()) {
    fmt::print("Confirmed: episode {} replays as stored, {} at tick {} with reward {:.3f}.\n",
               printable(stored.handle), name_of(stored.status), stored.tick, stored.reward);
  } else {
    fmt::print("Episode {} does not replay as stored:\n  {}\n", printable(stored.handle),
               join(faults, "\n  "));
  }
  return faults.empty() ? 0 : 1;
}

void declare_replay(Command& command) {
  const auto options = std::make_shared<ReplayOptions>();
  command.option("EPISODE", options->episode, "An episode's handle, or its start").required();
  command.flag("--json", options->json, "Print one JSON object");
  declare_database_options(command, options->database);
  command.footer("Exits with 0 if the replay agrees with what is stored, and 1 if it does not.");
  command.on_run([options] { return replay_and_confirm(*options); });
}

const RegisterCommand kReplay("replay", "Play an episode's actions again and confirm the stored result",
                              declare_replay);

}  // namespace
}  // namespace mcpworld::cli
