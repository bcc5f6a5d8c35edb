// A one-line progress bar on standard error. It draws only on a terminal, and only once the work
// has taken long enough to need one.
#pragma once

#include <chrono>
#include <cstdint>
#include <string>

namespace mcpworld {

class ProgressBar {
 public:
  // `unit` is what is counted: "worlds".
  ProgressBar(int64_t total, std::string unit);
  ~ProgressBar() { clear(); }
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;

  void show(int64_t done);
  // Wipes the line, so that other output can use it.
  void clear();

 private:
  int64_t total_;
  std::string unit_;
  bool terminal_;
  bool drawn_ = false;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

}  // namespace mcpworld
