#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <deque>
#include <thread>

#include "clients/play/display/board.h"
#include "clients/play/display/displays.h"
#include "clients/play/display/wrap.h"
#include "runtime/base/text.h"

namespace mcpworld::play {
namespace {

// The spare screen, no cursor, and long lines cut rather than wrapped.
constexpr char kEnter[] = "\x1b[?1049h\x1b[?25l\x1b[?7l";
constexpr char kLeaveScreen[] = "\x1b[?1049l";
constexpr char kRestore[] = "\x1b[?7h\x1b[?25h";
constexpr size_t kMaxLogLines = 12;
constexpr size_t kMaxClauseLines = 6;
constexpr size_t kMaxWrappedLines = 3;
constexpr int kSummaryLines = 3;  // that follow the last picture

constexpr char kGreen[] = "\x1b[32m";
constexpr char kYellow[] = "\x1b[33m";
constexpr char kFaint[] = "\x1b[2m";

struct Paragraph {
  std::string_view style;
  std::string text;
};

template <typename Paragraphs>
std::vector<std::string> lay_out(const Paragraphs& paragraphs, int columns) {
  std::vector<std::string> lines;
  for (const auto& [style, text] : paragraphs) {
    for (const std::string& line : wrap(printable(text), columns, kMaxWrappedLines))
      lines.push_back(fmt::format("{}{}\x1b[0m", style, line));
  }
  return lines;
}

class TerminalDisplay : public Narrator {
 public:
  TerminalDisplay(std::set<std::string, std::less<>> people, int pause)
      : Narrator(std::move(people)), pause_(has_people() ? 0 : pause) {
    std::fputs(kEnter, stdout);
  }

  ~TerminalDisplay() override {
    prompt_.clear();
    std::fputs(kLeaveScreen, stdout);
    for (const std::string& line : frame(kSummaryLines)) std::puts(line.c_str());
    std::fputs(kRestore, stdout);
    std::fflush(stdout);
  }

  bool draws() const override { return true; }

  void on_prompt(std::string_view agent, std::string_view text) override {
    focus_ = agent;
    prompt_ = text;
    draw();
  }

 private:
  void show(const Json& observation) override {
    const bool new_tick = observation["tick"].integer() != memory_.tick();
    if (new_tick) std::this_thread::sleep_for(pause_);
    memory_.take_in(observation);
    latest_[observation["agent"].text()] = observation;
    if (focus_.empty()) focus_ = observation["agent"].text();
    draw();
  }

  void tell(Tone tone, std::string line) override {
    constexpr std::array<const char*, 4> kStyles = {"", "\x1b[31m", "\x1b[36m", kFaint};
    log_.push_back({kStyles[static_cast<size_t>(tone)], std::move(line)});
    if (log_.size() > kMaxLogLines) log_.pop_front();
    if (tone == Tone::remark) draw();
  }

  static std::vector<Paragraph> goals(const Json& observation) {
    std::vector<Paragraph> lines;
    // The objective is the mission, if there is one, and then the clauses in a sentence.
    const std::string objective = observation["objective"].text();
    if (const size_t end = objective.rfind(" Win when "); end != std::string::npos)
      lines.push_back({"", objective.substr(0, end)});
    if (observation["briefing"].is_string()) lines.push_back({"", observation["briefing"].text()});
    const Json clauses = observation["clauses"];
    for (size_t i = 0; i < std::min(clauses.size(), kMaxClauseLines); ++i) {
      const bool done = clauses[i]["satisfied"].boolean() == true;
      lines.push_back({done ? kGreen : "", (done ? "[x] " : "[ ] ") + clauses[i]["clause"].text()});
    }
    if (clauses.size() > kMaxClauseLines)
      lines.push_back({"", fmt::format("    and {} more", clauses.size() - kMaxClauseLines)});
    for (const Json rule : observation["fail_when"]) {
      if (lines.size() <= kMaxClauseLines) lines.push_back({kFaint, "Lost if " + rule["clause"].text()});
    }
    return lines;
  }

  static std::string heading(const Json& observation) {
    std::vector<std::string> held;
    for (const Json item : observation["holding"]) held.push_back(item.text());
    std::string facts = fmt::format("tick {}/{}   holding {}", observation["tick"].dump(),
                                    observation["max_steps"].dump(), held.empty() ? "nothing" : join(held));
    if (observation["health"].present()) facts += "   health " + observation["health"].dump();
    if (observation["role"].present()) facts += "   role " + observation["role"].text();
    return fmt::format("\x1b[1m{}\x1b[0m   {}", printable(observation["agent"].text()), printable(facts));
  }

  std::vector<std::string> frame(int spare_rows) {
    const auto latest = latest_.find(focus_);
    if (latest == latest_.end()) return {};
    winsize size{};
    ioctl(STDOUT_FILENO, TIOCGWINSZ, &size);
    const int rows = (size.ws_row > 0 ? size.ws_row : 24) - spare_rows;
    const int columns = size.ws_col > 1 ? size.ws_col : 80;
    std::vector<Paragraph> notes = goals(latest->second);
    for (const std::string_view line : split_lines(prompt_)) notes.push_back({kYellow, std::string(line)});
    const std::vector<std::string> below = lay_out(notes, columns);
    const std::vector<std::string> log = lay_out(log_, columns);
    const int room = rows - 1 - static_cast<int>(below.size());

    std::vector<std::string> lines =
        color_board(memory_, memory_.named(focus_), columns, std::max(3, room - 3));
    const auto told = std::clamp<ptrdiff_t>(room - std::ssize(lines), 0, std::ssize(log));
    lines.insert(lines.begin(), heading(latest->second));
    lines.insert(lines.end(), below.begin(), below.end());
    lines.insert(lines.end(), log.end() - told, log.end());
    return lines;
  }

  void draw() {
    std::string out = "\x1b[H";
    for (const std::string& line : frame(1)) out += "\x1b[2K" + line + '\n';
    std::fputs((out + "\x1b[J").c_str(), stdout);
    std::fflush(stdout);
  }

  std::chrono::milliseconds pause_;
  Memory memory_;
  std::map<std::string, Json> latest_;  // by agent
  std::string focus_;
  std::string prompt_;
  std::deque<Paragraph> log_;
};

}  // namespace

std::unique_ptr<Watcher> terminal_display(std::set<std::string, std::less<>> people, int pause_milliseconds) {
  return std::make_unique<TerminalDisplay>(std::move(people), pause_milliseconds);
}

bool can_draw() {
  const char* term = std::getenv("TERM");
  const char* no_color = std::getenv("NO_COLOR");
  return isatty(STDOUT_FILENO) != 0 && (term == nullptr || std::string_view(term) != "dumb") &&
         (no_color == nullptr || *no_color == 0);
}

}  // namespace mcpworld::play
