// The options that choose among stored episodes.
#pragma once

#include "runtime/base/options.h"
#include "runtime/store/listing.h"

namespace mcpworld::cli {

struct EpisodeFilterOptions {
  std::string run;
  std::string status;

  void declare(Command& command);
  bool any() const { return !run.empty() || !status.empty(); }
  // `world` is a whole id, or empty. Throws InputError for an unknown run.
  EpisodeFilter resolve(Store& store, const std::string& world) const;
};

}  // namespace mcpworld::cli
