#include "clients/play/eval/tables.h"

#include <fmt/format.h>

#include <algorithm>

#include "runtime/base/text.h"

namespace mcpworld::play {
namespace {

constexpr double kSignificant = 0.05;

std::string or_all(const std::string& label) { return label.empty() ? "all" : printable(label); }
std::string points(double difference) { return fmt::format("{:+.1f}", 100 * difference); }
std::string p_text(double p) { return p < 0.001 ? "<0.001" : fmt::format("{:.3f}", p); }

TextTable::Row score_row(const Tally& tally, bool has_tokens, bool has_time) {
  const Counts& counts = tally.counts;
  const Interval interval = tally.interval();
  const auto each = [&](int64_t sum) { return tally.mean(static_cast<double>(sum)); };
  std::vector<std::string> cells = {or_all(tally.family),
                                    or_all(tally.difficulty),
                                    fmt::format("{}/{}", tally.wins(), tally.episodes),
                                    tally.episodes == 0 ? "-" : percent(tally.success_rate()),
                                    fmt::format("{:.0f}-{:.0f}%", 100 * interval.low, 100 * interval.high),
                                    fmt::format("{:.2f}", tally.mean(tally.reward_sum)),
                                    tally.steps_ratio() ? fmt::format("{:.2f}x", *tally.steps_ratio()) : "-",
                                    percent(tally.mean(tally.progress_sum)),
                                    fmt::format("{:.1f}", each(counts.refused)),
                                    fmt::format("{:.1f}", each(counts.malformed))};
  if (has_tokens) cells.push_back(fmt::format("{:.0f}", each(counts.input_tokens + counts.output_tokens)));
  if (has_time) cells.push_back(fmt::format("{:.3f}", each(counts.milliseconds) / 1000));
  cells.push_back(describe_failures(tally));
  return {std::move(cells), tally.family.empty() || tally.difficulty.empty()};
}

}  // namespace

TextTable score_table(const RunResults& run) {
  const bool has_tokens = run.total.counts.model_calls > 0;
  const bool has_time = run.configuration["kind"].string() != "outside";
  TextTable table{{"family", "difficulty", "won", "success", "95% CI", "reward", "steps", "progress",
                   "refused", "malformed"},
                  2};
  if (has_tokens) table.headings.emplace_back("tokens");
  if (has_time) table.headings.emplace_back("seconds");
  table.headings.emplace_back("failures");
  const auto add = [&](const Tally& tally) { table.rows.push_back(score_row(tally, has_tokens, has_time)); };
  auto cell = run.cells.begin();
  for (const Tally& family : run.families) {
    const auto first = cell;
    for (; cell != run.cells.end() && cell->family == family.family; ++cell) add(*cell);
    if (cell - first > 1 && run.families.size() > 1) add(family);
  }
  if (run.difficulties.size() > 1 && run.families.size() > 1) std::ranges::for_each(run.difficulties, add);
  add(run.total);
  return table;
}

TextTable comparison_table(const Comparison& comparison) {
  TextTable table{
      {"family", "pairs", "both", "only this", "only other", "neither", "difference", "95% CI", "p"}, 1};
  for (const Comparison::Row& row : comparison.rows) {
    const Paired& paired = row.paired;
    std::vector<std::string> cells = {or_all(row.family)};
    for (const int count :
         {paired.pairs(), paired.both, paired.only_first, paired.only_second, paired.neither})
      cells.push_back(std::to_string(count));
    cells.push_back(points(paired.difference()));
    cells.push_back(points(paired.interval().low) + " to " + points(paired.interval().high));
    cells.push_back(p_text(paired.p_value()));
    table.rows.push_back({std::move(cells), row.family.empty()});
  }
  return table;
}

std::string percent(double share) {
  return fmt::format("{:.0f}%", share > 0 && share < 1 ? std::clamp(100 * share, 1.0, 99.0) : 100 * share);
}

std::string spell_finish(size_t ending) {
  std::string text(kFinishNames[ending]);
  std::ranges::replace(text, '_', ' ');
  return text;
}

std::string describe_failures(const Tally& tally) {
  std::vector<std::string> parts;
  for (size_t ending = 1; ending < kScoredFinishes; ++ending) {
    if (tally.endings[ending] > 0)
      parts.push_back(fmt::format("{} {}", tally.endings[ending], spell_finish(ending)));
  }
  return join(parts);
}

std::string describe_ending(const TaskResult& task) {
  return fmt::format("{}{} at tick {}", task.ending == Finish::unwinnable ? "made the world " : "",
                     spell_finish(static_cast<size_t>(task.ending)), task.ending_tick);
}

std::string describe_success(const Tally& tally) {
  return fmt::format("won {} of {}: {} (95% confidence interval {} to {})", tally.wins(), tally.episodes,
                     percent(tally.success_rate()), percent(tally.interval().low),
                     percent(tally.interval().high));
}

std::string describe_gaps(const RunResults& run) {
  std::vector<std::string> parts;
  if (run.missing() > 0)
    parts.push_back(fmt::format("Tasks of the suite with no result: {}.", run.missing()));
  if (run.total.provider_failures > 0) {
    parts.push_back(fmt::format("Attempts cut short by the provider, which count towards no rate: {}.",
                                run.total.provider_failures));
  }
  return join(parts, " ");
}

std::string describe_comparison(const RunResults& run, const Comparison& comparison) {
  const Paired& paired = comparison.rows.back().paired;
  const double p = paired.p_value();
  const std::string verdict =
      p >= kSignificant
          ? "Neither run is shown to be better"
          : printable(paired.difference() > 0 ? run.name : comparison.other->name) + " is better";
  return fmt::format(
      "{}: this run differs by {} points on {} shared tasks (95% confidence interval {} to {}; p {}{}).",
      verdict, points(paired.difference()), paired.pairs(), points(paired.interval().low),
      points(paired.interval().high), p < 0.001 ? "" : "= ", p_text(p));
}

}  // namespace mcpworld::play
