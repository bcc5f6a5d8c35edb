// The forms of a report. Each shows one run, and how it compares with any others.
#pragma once

#include <span>

#include "clients/play/eval/results.h"

namespace mcpworld::play {

inline constexpr size_t kMaxReplays = 18;

// Tables for a terminal.
std::string report_text(const RunResults& run, std::span<const Comparison> comparisons);
// One line.
std::string report_json(const RunResults& run, std::span<const Comparison> comparisons);
// A row for each task of each run.
std::string report_csv(const RunResults& run, std::span<const Comparison> comparisons);
// One page that loads nothing, runs no script and holds no handle. It asks `host` for the replays.
std::string report_html(Host& host, const RunResults& run, std::span<const Comparison> comparisons);

}  // namespace mcpworld::play
