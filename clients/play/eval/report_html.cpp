#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "clients/play/eval/plots.h"
#include "clients/play/eval/report.h"
#include "clients/play/eval/tables.h"
#include "runtime/base/digest.h"
#include "runtime/base/embedded.h"

namespace mcpworld::play {
namespace {

// `inside` is markup already.
std::string element(std::string_view tag, std::string_view inside, std::string_view style = "") {
  return fmt::format("<{0}{1}>{2}</{0}>\n", tag, style.empty() ? "" : fmt::format(" class=\"{}\"", style),
                     inside);
}

std::string words(std::string_view tag, std::string_view text, std::string_view style = "") {
  return element(tag, escape_html(text), style);
}

std::string html_table(const TextTable& table) {
  const auto cells = [&](std::string_view tag, const std::vector<std::string>& texts) {
    std::string out;
    for (size_t i = 0; i < texts.size(); ++i) out += words(tag, texts[i], table.is_words(i) ? "words" : "");
    return out;
  };
  std::string body;
  for (const TextTable::Row& row : table.rows)
    body += element("tr", cells("td", row.cells), row.is_sum ? "sum" : "");
  const std::string head = element("thead", element("tr", cells("th", table.headings)));
  return element("div", element("table", head + element("tbody", body)), "card scroll");
}

std::string figure(std::string_view title, std::string_view caption, const std::string& plot) {
  return element("figure", words("h3", title) + plot + words("figcaption", caption), "card");
}

std::string headline(const RunResults& run) {
  const Tally& total = run.total;
  const auto tile = [](const std::string& value, std::string_view name, const std::string& detail) {
    return element("div", words("span", name) + words("strong", value) + words("span", detail), "card tile");
  };
  const Counts& counts = total.counts;
  std::string tiles =
      tile(percent(total.success_rate()), "Success",
           fmt::format("{} of {}; 95% CI {} to {}", total.wins(), total.episodes,
                       percent(total.interval().low), percent(total.interval().high))) +
      tile(fmt::format("{:.2f}", total.mean(total.reward_sum)), "Reward", "mean of all episodes") +
      tile(total.steps_ratio() ? fmt::format("{:.2f}×", *total.steps_ratio()) : "–", "Steps",
           "the shortest plan, in wins") +
      tile(percent(total.mean(total.progress_sum)), "Progress", "of the objective, at best");
  if (counts.model_calls > 0) {
    tiles += tile(std::to_string(counts.input_tokens + counts.output_tokens), "Tokens",
                  fmt::format("in {} model calls", counts.model_calls));
  }
  const std::string gaps = describe_gaps(run);
  return words("p", "Run " + run.name, "over") +
         words("h1", fmt::format("{} on {}", run.player(), run.configuration["suite"].text())) +
         (gaps.empty() ? "" : words("p", gaps, "card notice")) + element("div", tiles, "tiles");
}

std::string plots(std::span<const RunResults* const> runs) {
  std::string run_key;
  for (size_t series = 0; runs.size() > 1 && series < runs.size(); ++series)
    run_key += words("li", runs[series]->name, fmt::format("run{}", series));
  std::string ending_key;
  for (size_t ending = 0; ending < kScoredFinishes; ++ending)
    ending_key += words("li", spell_finish(ending), kFinishNames[ending]);
  const std::string key = run_key.empty() ? "" : element("ul", run_key, "key");
  const std::string_view intervals = "Lines are 95% Wilson intervals.";
  return element(
      "div",
      figure("Success by family", intervals, key + success_plot(runs, &RunResults::families)) +
          figure("How episodes ended", "Unwinnable: the solver proved that no win was possible any more.",
                 element("ul", ending_key, "key") + endings_plot(*runs.front())) +
          figure("Success by difficulty", intervals, key + success_plot(runs, &RunResults::difficulties)) +
          figure("Steps in each win", "A point on the diagonal took the shortest known plan.",
                 key + steps_plot(runs)),
      "columns");
}

std::string comparison_section(const RunResults& run, const Comparison& comparison) {
  return words("h2", "Against " + comparison.other->name) + words("p", describe_comparison(run, comparison)) +
         element("div",
                 figure("Difference in success", "In points; to the right of zero this run did better.",
                        difference_plot(comparison)) +
                     html_table(comparison_table(comparison)),
                 "columns paired");
}

// One of each family and kind of failure before a second of any.
std::vector<const TaskResult*> failures_to_show(const RunResults& run) {
  std::map<std::pair<std::string, Finish>, int> seen;
  std::multimap<int, const TaskResult*> by_turn;
  for (const TaskResult& task : run.tasks) {
    if (task.scored() && !task.won()) by_turn.emplace(seen[{task.family, task.ending}]++, &task);
  }
  std::vector<const TaskResult*> chosen;
  for (const auto& [turn, task] : by_turn) {
    if (chosen.size() < kMaxReplays) chosen.push_back(task);
  }
  std::ranges::sort(chosen);
  return chosen;
}

std::string replay_card(Host& host, const TaskResult& task) {
  JsonWriter arguments;
  arguments.begin_object().field("episode", task.episode).field("tick", task.ending_tick).end_object();
  const mcp::CallResult replay = host.client().call("get_replay", arguments.str());
  if (replay.is_error || replay.images.empty()) throw Error(replay.text);
  const Json& story = replay.structured;
  std::string steps;
  for (const Json step : story["steps"]) {
    const std::string refusal = step["refusal"].present() ? words("em", step["refusal"].text()) : "";
    steps +=
        element("li", words("span", step["tick"].dump()) +
                          escape_html(step["agent"].text() + ": " + step["action"].text() + " ") + refusal);
  }
  const int64_t stride = story["ticks_per_frame"].integer().value_or(1);
  std::string body = fmt::format(R"(<img alt="Replay of {}" src="data:image/gif;base64,{}">)",
                                 escape_html(task.task), base64_encode(replay.images.front().bytes));
  body +=
      words("h3", task.task) + element("ul", words("li", describe_ending(task), task.ending_name()), "key");
  body += words("p", story["objective"].text());
  body += words(
      "p",
      fmt::format("Shortest plan {} steps; progress {}; world {}{}", task.shortest, percent(task.progress),
                  task.world, stride > 1 ? fmt::format("; {} ticks to a frame", stride) : ""),
      "quiet");
  if (!task.remark.empty()) body += words("p", "Stopped: " + task.remark, "quiet");
  if (!story["words"].text().empty()) body += words("blockquote", story["words"].text());
  if (!steps.empty()) body += element("details", words("summary", "Last actions") + element("ol", steps));
  return element("article", body, "card");
}

std::string failures_section(Host& host, const RunResults& run) {
  const std::vector<const TaskResult*> shown = failures_to_show(run);
  if (shown.empty()) return "";
  std::string cards;
  for (const TaskResult* task : shown) cards += replay_card(host, *task);
  return words("h2", "Failures") +
         words("p", fmt::format("{} of {}, each replayed up to the tick at which it failed.", shown.size(),
                                run.total.episodes - run.total.wins())) +
         element("div", cards, "replays");
}

std::string configuration_section(const RunResults& run) {
  std::string list;
  for (const Json field : run.configuration) {
    if (field.key() != "groups")
      list += words("dt", field.key()) + words("dd", field.is_string() ? field.text() : field.dump());
  }
  return words("h2", "Configuration") + element("dl", list, "card");
}

}  // namespace

std::string report_html(Host& host, const RunResults& run, std::span<const Comparison> comparisons) {
  std::vector<const RunResults*> runs = {&run};
  for (const Comparison& comparison : comparisons) runs.push_back(comparison.other);
  std::string body = headline(run) + plots(runs);
  for (const Comparison& comparison : comparisons) body += comparison_section(run, comparison);
  body +=
      words("h2", "Scores") +
      words("p", "Worked out by replaying the stored trajectories. The columns from reward on are means.") +
      html_table(score_table(run)) + failures_section(host, run) + configuration_section(run);
  return fmt::format(R"(<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
{}{}{}</html>
)",
                     words("title", run.name),
                     element("style", embedded_file("clients/play/eval/report.css")), element("main", body));
}

}  // namespace mcpworld::play
