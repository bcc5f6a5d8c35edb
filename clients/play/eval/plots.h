// The page's plots, as inline SVG that report.css colours.
#pragma once

#include <span>

#include "clients/play/eval/results.h"

namespace mcpworld::play {

// Text as it may stand in an element or a quoted attribute.
std::string escape_html(std::string_view text);

// Each run's success rate with its interval, for each of the first run's families or difficulties.
std::string success_plot(std::span<const RunResults* const> runs, std::vector<Tally> RunResults::*tallies);
// How the episodes of each family ended.
std::string endings_plot(const RunResults& run);
// The steps of each win against the shortest plan.
std::string steps_plot(std::span<const RunResults* const> runs);
// The paired difference with its interval, by family.
std::string difference_plot(const Comparison& comparison);

}  // namespace mcpworld::play
