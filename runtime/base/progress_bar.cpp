#include "runtime/base/progress_bar.h"

#include <fmt/format.h>
#include <unistd.h>

#include <cstdio>
#include <utility>

namespace mcpworld {

ProgressBar::ProgressBar(int64_t total, std::string unit)
    : total_(total), unit_(std::move(unit)), terminal_(isatty(STDERR_FILENO) != 0) {}

void ProgressBar::show(int64_t done) {
  constexpr int kWidth = 30;
  constexpr double kQuietSeconds = 0.3;
  const double seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
  if (!terminal_ || done == 0 || seconds < kQuietSeconds) return;
  const double rate = static_cast<double>(done) / seconds;
  fmt::print(stderr, "\r[{:<{}}] {}/{} {}, {:.0f}/s, {:.0f} s left\x1b[K",
             std::string(kWidth * done / total_, '='), kWidth, done, total_, unit_, rate,
             static_cast<double>(total_ - done) / rate);
  drawn_ = true;
}

void ProgressBar::clear() {
  if (std::exchange(drawn_, false)) std::fputs("\r\x1b[K", stderr);
}

}  // namespace mcpworld
