#include "clients/play/eval/report.h"

#include <fmt/format.h>

#include <algorithm>

#include "clients/play/eval/tables.h"
#include "runtime/base/text.h"

namespace mcpworld::play {
namespace {

size_t characters_in(std::string_view text) {
  return std::ranges::count_if(text, [](unsigned char byte) { return (byte & 0xC0) != 0x80; });
}

std::string aligned(TextTable table) {
  table.rows.insert(table.rows.begin(), {table.headings});
  std::vector<size_t> widths(table.headings.size());
  for (const TextTable::Row& row : table.rows) {
    for (size_t i = 0; i < widths.size(); ++i) widths[i] = std::max(widths[i], characters_in(row.cells[i]));
  }
  std::string out;
  for (const TextTable::Row& row : table.rows) {
    std::string line;
    for (size_t i = 0; i < widths.size(); ++i) {
      const std::string padding(widths[i] - characters_in(row.cells[i]), ' ');
      line += (table.is_words(i) ? row.cells[i] + padding : padding + row.cells[i]) + "  ";
    }
    out.append(trim(line)) += '\n';
  }
  return out;
}

void write_interval(JsonWriter& out, Interval interval) {
  out.key("confidence_interval").array(std::array{interval.low, interval.high});
}

void write_counts(JsonWriter& out, const Counts& counts) {
  for (const auto& [name, member] : kCounts) out.field(name, counts.*member);
}

void write_tally_members(JsonWriter& out, const Tally& tally) {
  if (!tally.family.empty()) out.field("family", tally.family);
  if (!tally.difficulty.empty()) out.field("difficulty", tally.difficulty);
  out.field("episodes", tally.episodes)
      .field("wins", tally.wins())
      .field("success_rate", tally.success_rate());
  write_interval(out, tally.interval());
  out.field("mean_reward", tally.mean(tally.reward_sum))
      .field("mean_progress", tally.mean(tally.progress_sum));
  out.key("steps_ratio");
  tally.steps_ratio() ? out.value(*tally.steps_ratio()) : out.null();
  write_counts(out, tally.counts);
  out.field("provider_failures", tally.provider_failures).begin_object("endings");
  for (size_t ending = 0; ending < kFinishNames.size(); ++ending)
    out.field(kFinishNames[ending], tally.endings[ending]);
  out.end_object();
}

void write_tallies(JsonWriter& out, std::string_view name, const std::vector<Tally>& tallies) {
  out.begin_array(name);
  for (const Tally& tally : tallies) {
    write_tally_members(out.begin_object(), tally);
    out.end_object();
  }
  out.end_array();
}

void write_task(JsonWriter& out, const TaskResult& task) {
  out.begin_object()
      .field("task", task.task)
      .field("family", task.family)
      .field("difficulty", task.difficulty);
  out.field("world", task.world).field("episode", task.episode).field("scored", task.scored());
  out.field("success", task.won()).field("ending", task.ending_name()).field("ending_tick", task.ending_tick);
  out.field("ticks", task.ticks).field("shortest", task.shortest).field("optimal", task.optimal);
  out.field("reward", task.reward).field("progress", task.progress);
  write_counts(out, task.counts);
  out.field("provider_failures", task.provider_failures).field("remark", task.remark).end_object();
}

void write_paired_members(JsonWriter& out, const Paired& paired) {
  out.field("pairs", paired.pairs()).field("both", paired.both).field("only_this", paired.only_first);
  out.field("only_other", paired.only_second).field("neither", paired.neither);
  write_interval(out.field("difference", paired.difference()), paired.interval());
  out.field("p_value", paired.p_value());
}

void write_comparison(JsonWriter& out, const Comparison& comparison) {
  out.begin_object().field("run", comparison.other->name).field("player", comparison.other->player());
  write_paired_members(out, comparison.rows.back().paired);
  out.begin_array("families");
  for (const Comparison::Row& row : std::span(comparison.rows).first(comparison.rows.size() - 1)) {
    write_paired_members(out.begin_object().field("family", row.family), row.paired);
    out.end_object();
  }
  out.end_array().end_object();
}

// An apostrophe keeps a spreadsheet from taking text for a formula.
std::string csv_text(std::string_view text) {
  const std::string line = printable(text);
  const std::string_view start = trim(line);
  std::string out = "\"";
  if (start.find_first_of("=+-@") == 0) out += '\'';
  for (const char c : line) out.append(c == '"' ? 2 : 1, c);
  return out + '"';
}

Json task_json(const TaskResult& task) {
  JsonWriter out;
  write_task(out, task);
  return Json::parse(out.str());
}

std::string csv_rows(const RunResults& run) {
  std::string out;
  for (const TaskResult& task : run.tasks) {
    out += csv_text(run.name) + "," + csv_text(run.player());
    for (const Json field : task_json(task))
      out += "," + (field.is_string() ? csv_text(field.text()) : field.dump());
    out += "\r\n";
  }
  return out;
}

}  // namespace

std::string report_text(const RunResults& run, std::span<const Comparison> comparisons) {
  std::string out = aligned(score_table(run));
  out += "\nsteps: against the shortest known plan, over the wins. The columns from reward on are means.\n";
  out += fmt::format("Run {}: {} {}.\n", printable(run.name), printable(run.player()),
                     describe_success(run.total));
  if (const std::string gaps = describe_gaps(run); !gaps.empty()) out += gaps + "\n";
  for (const Comparison& comparison : comparisons) {
    out += fmt::format("\nAgainst {}, task by task:\n{}{}\n", printable(comparison.other->name),
                       aligned(comparison_table(comparison)), describe_comparison(run, comparison));
  }
  return out;
}

std::string report_json(const RunResults& run, std::span<const Comparison> comparisons) {
  JsonWriter out;
  out.begin_object().field("run", run.name).field("suite", run.configuration["suite"].text());
  out.field("player", run.player()).field("missing", run.missing());
  write_tally_members(out, run.total);
  write_tallies(out, "families", run.families);
  write_tallies(out, "difficulties", run.difficulties);
  write_tallies(out, "groups", run.cells);
  out.begin_array("comparisons");
  for (const Comparison& comparison : comparisons) write_comparison(out, comparison);
  out.end_array().begin_array("tasks");
  for (const TaskResult& task : run.tasks) write_task(out, task);
  return out.end_array().field("configuration", run.configuration).end_object().str() + "\n";
}

std::string report_csv(const RunResults& run, std::span<const Comparison> comparisons) {
  std::string out = "run,player";
  for (const Json field : task_json({})) out.append(",").append(field.key());
  out += "\r\n" + csv_rows(run);
  for (const Comparison& comparison : comparisons) out += csv_rows(*comparison.other);
  return out;
}

}  // namespace mcpworld::play
