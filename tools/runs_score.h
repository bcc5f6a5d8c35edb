// An episode's score. It comes from playing the stored actions again, never from what a client claims.
#pragma once

#include <array>
#include <string_view>

#include "runtime/store/store.h"

namespace mcpworld::tools {

// Of each search that asks whether a state can still be won.
inline constexpr int64_t kUnwinnableBudget = 400'000;

enum class Fate : uint8_t { won, died, lost, unwinnable, timed_out, running };
inline constexpr std::array<std::string_view, 6> kFateNames = {"won",        "died",      "lost",
                                                               "unwinnable", "timed_out", "running"};

struct Score {
  Status status = Status::running;
  Fate fate = Fate::running;
  int fate_tick = 0;  // for `unwinnable`, the first tick from which no win is proved possible
  int ticks = 0;
  double reward = 0;
  double progress = 0;  // the greatest share of the objective that held at once
  int refused = 0;
};

Score score_episode(Store& store, const Seat& seat, CancelToken cancel = {});

}  // namespace mcpworld::tools
