#include "clients/play/eval/plots.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "clients/play/eval/tables.h"
#include "runtime/base/text.h"

namespace mcpworld::play {
namespace {

constexpr double kWidth = 520;
constexpr double kRight = kWidth - 22;
constexpr double kAxisHeight = 26;
constexpr size_t kMaxLabelBytes = 20;

std::string svg(std::string_view title, double height, const std::string& body) {
  return fmt::format(R"(<svg viewBox="0 0 {} {}" role="img" aria-label="{}">{}</svg>)", kWidth, height, title,
                     body);
}

std::string line(std::string_view style, double x1, double y1, double x2, double y2) {
  return fmt::format(R"(<line class="{}" x1="{:.1f}" y1="{:.1f}" x2="{:.1f}" y2="{:.1f}"/>)", style, x1, y1,
                     x2, y2);
}

std::string label(std::string_view style, double x, double y, std::string_view text) {
  return fmt::format(R"(<text class="{}" x="{:.1f}" y="{:.1f}">{}</text>)", style, x, y, escape_html(text));
}

std::string dot(size_t series, double x, double y, double radius, std::string_view hint) {
  return fmt::format(R"(<circle class="run{}" cx="{:.1f}" cy="{:.1f}" r="{}"><title>{}</title></circle>)",
                     series, x, y, radius, escape_html(hint));
}

// Labelled rows over a scale from `low` to 1.
class Rows {
 public:
  Rows(double low, double row_height) : low_(low), row_height_(row_height) {}

  // Returns the row's middle.
  double add_row(const std::string& name) {
    const double y = (rows_++ + 0.5) * row_height_;
    body_ += label("end", kLeft - 10, y, name.empty() ? "all" : printable(name, kMaxLabelBytes));
    return y;
  }

  void add_estimate(size_t series, double y, double value, Interval interval, std::string_view hint) {
    body_ += line(fmt::format("interval run{}", series), x(interval.low), y, x(interval.high), y);
    body_ += dot(series, x(value), y, 4.5, hint);
  }

  void add_bar(std::string_view style, double y, double from, double to, std::string_view hint) {
    body_ += fmt::format(
        R"(<rect class="{}" x="{:.1f}" y="{:.1f}" width="{:.1f}" height="18"><title>{}</title></rect>)",
        style, x(from), y - 9, x(to) - x(from), escape_html(hint));
  }

  std::string finish(std::string_view title) const {
    const double bottom = rows_ * row_height_;
    std::string grid;
    for (int quarter = 0; quarter <= 4; ++quarter) {
      const double value = low_ + (1 - low_) * quarter / 4;
      grid += line(value == 0 ? "axis" : "grid", x(value), 0, x(value), bottom);
      grid += label("middle", x(value), bottom + kAxisHeight / 2,
                    low_ < 0 ? fmt::format("{:+.0f}", 100 * value) : percent(value));
    }
    return svg(title, bottom + kAxisHeight, grid + body_);
  }

 private:
  static constexpr double kLeft = 132;
  double x(double value) const { return kLeft + (kRight - kLeft) * (value - low_) / (1 - low_); }

  double low_;
  double row_height_;
  int rows_ = 0;
  std::string body_;
};

}  // namespace

std::string escape_html(std::string_view text) {
  std::string out;
  for (const char c : printable(text)) {
    if (std::string_view("<>&\"'").find(c) == std::string_view::npos) {
      out += c;
    } else {
      out += fmt::format("&#{};", static_cast<int>(c));
    }
  }
  return out;
}

std::string success_plot(std::span<const RunResults* const> runs, std::vector<Tally> RunResults::*tallies) {
  constexpr double kSpacing = 10;
  const double band = kSpacing * static_cast<double>(runs.size() - 1);
  Rows plot(0, 30 + band);
  for (const Tally& row : runs.front()->*tallies) {
    double y = plot.add_row(row.family + row.difficulty) - band / 2;
    for (size_t series = 0; series < runs.size(); ++series, y += kSpacing) {
      for (const Tally& tally : runs[series]->*tallies) {
        if (tally.family != row.family || tally.difficulty != row.difficulty || tally.episodes == 0) continue;
        plot.add_estimate(series, y, tally.success_rate(), tally.interval(),
                          runs[series]->name + " " + describe_success(tally));
      }
    }
  }
  return plot.finish("Success rates with their confidence intervals");
}

std::string endings_plot(const RunResults& run) {
  Rows plot(0, 30);
  for (const Tally& family : run.families) {
    const double y = plot.add_row(family.family);
    int before = 0;
    for (size_t ending = 0; ending < kScoredFinishes; before += family.endings[ending++]) {
      const int count = family.endings[ending];
      if (count == 0) continue;
      plot.add_bar(kFinishNames[ending], y, family.mean(before), family.mean(before + count),
                   fmt::format("{}: {}", kFinishNames[ending], count));
    }
  }
  return plot.finish("How episodes ended");
}

std::string steps_plot(std::span<const RunResults* const> runs) {
  constexpr double kLeft = 62;
  constexpr double kTop = 10;
  constexpr double kBottom = 250;
  double decades = 1;
  for (const RunResults* run : runs) {
    for (const TaskResult& task : run->tasks) {
      if (task.won())
        decades = std::max(decades, std::ceil(std::log10(std::max({task.ticks, task.shortest, 1}))));
    }
  }
  const auto x = [&](double steps) {
    return kLeft + (kRight - kLeft) * std::log10(std::max(steps, 1.0)) / decades;
  };
  const auto y = [&](double steps) {
    return kBottom - (kBottom - kTop) * std::log10(std::max(steps, 1.0)) / decades;
  };
  std::string body;
  for (int power = 0; power <= decades; ++power) {
    const double steps = std::pow(10, power);
    const std::string text = fmt::format("{:.0f}", steps);
    body += line("grid", x(steps), kTop, x(steps), kBottom) + line("grid", kLeft, y(steps), kRight, y(steps));
    body += label("middle", x(steps), kBottom + 13, text) + label("end", kLeft - 8, y(steps), text);
  }
  body += line("axis", kLeft, kBottom, kRight, kTop) +
          label("middle", (kLeft + kRight) / 2, kBottom + 32, "shortest plan");
  body += fmt::format(R"svg(<g transform="rotate(-90)">{}</g>)svg",
                      label("middle", -kBottom / 2, 10, "steps taken"));
  for (size_t series = 0; series < runs.size(); ++series) {
    for (const TaskResult& task : runs[series]->tasks) {
      if (!task.won()) continue;
      body += dot(series, x(task.shortest), y(task.ticks), 3,
                  fmt::format("{}: {} steps, shortest {}", task.task, task.ticks, task.shortest));
    }
  }
  return svg("Steps taken against the shortest plan", kBottom + 44, "<g class=\"cloud\">" + body + "</g>");
}

std::string difference_plot(const Comparison& comparison) {
  Rows plot(-1, 30);
  for (const Comparison::Row& row : comparison.rows) {
    const Paired& paired = row.paired;
    plot.add_estimate(0, plot.add_row(row.family), paired.difference(), paired.interval(),
                      fmt::format("{} won only here, {} only there", paired.only_first, paired.only_second));
  }
  return plot.finish("Paired differences in success with their confidence intervals");
}

}  // namespace mcpworld::play
