// The tables that the terminal and the page both show, as plain text in cells.
#pragma once

#include "clients/play/eval/results.h"

namespace mcpworld::play {

struct TextTable {
  struct Row {
    std::vector<std::string> cells;
    bool is_sum = false;
  };
  std::vector<std::string> headings;
  size_t labels = 0;  // the first columns, which hold names rather than numbers
  std::vector<Row> rows;

  bool is_words(size_t column) const { return column < labels || headings[column] == "failures"; }
};

// By family and difficulty, with sums.
TextTable score_table(const RunResults& run);
TextTable comparison_table(const Comparison& comparison);

// "87%"; never "0%" or "100%" for a share that is neither.
std::string percent(double share);
// "timed out", for an index of kFinishNames.
std::string spell_finish(size_t ending);
// "3 timed out, 1 died", or nothing.
std::string describe_failures(const Tally& tally);
// "made the world unwinnable at tick 12"
std::string describe_ending(const TaskResult& task);
// "won 207 of 216: 96% (95% confidence interval 92% to 98%)"
std::string describe_success(const Tally& tally);
// A sentence on the tasks that have no result and on the provider's failures, or nothing.
std::string describe_gaps(const RunResults& run);
// Which run is better, and how surely.
std::string describe_comparison(const RunResults& run, const Comparison& comparison);

}  // namespace mcpworld::play
