#include "server/cli/episode_filter.h"

#include <algorithm>

#include "runtime/store/runs.h"

namespace mcpworld::cli {

void EpisodeFilterOptions::declare(Command& command) {
  command.option("--run", run, "Only the episodes of this evaluation run").value_name("NAME");
  command.option("--status", status, "Only the episodes that stand so")
      .one_of({kStatusNames.begin(), kStatusNames.end()});
}

EpisodeFilter EpisodeFilterOptions::resolve(Store& store, const std::string& world) const {
  EpisodeFilter filter{.world = world, .run = run.empty() ? "" : read_run(store, run).name};
  if (!status.empty())
    filter.status = static_cast<Status>(std::ranges::find(kStatusNames, status) - kStatusNames.begin());
  return filter;
}

}  // namespace mcpworld::cli
