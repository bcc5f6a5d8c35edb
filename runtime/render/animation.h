// An episode as an animated GIF.
#pragma once

#include <functional>
#include <span>
#include <string>

#include "runtime/render/picture.h"

namespace mcpworld {

// An episode that would pass either limit is shown at evenly spaced ticks, the first and last among them.
inline constexpr int kMaxFrames = 2000;
inline constexpr int64_t kMaxAnimationPixels = 500'000'000;  // of all frames together
inline constexpr int kMaxAnimationSide = 2048;

struct AnimationOptions {
  PictureOptions picture;
  // Whose view to show, on the whole map with the rest dark; kNoEntity shows everything.
  EntityId viewer = kNoEntity;
  int frame_milliseconds = 160;
};

// `state_at` is asked for rising indexes from 0 to `count` - 1, so a long episode need not be in memory.
std::string episode_gif(const World& world, int count, const std::function<const State&(int)>& state_at,
                        const AnimationOptions& options = {});

// The start, and the state after each round of `plan`; a recorded episode is a plan too, played from
// a start that has the episode's seed.
std::string plan_gif(const World& world, State start, std::span<const Action> plan,
                     const AnimationOptions& options = {});

}  // namespace mcpworld
