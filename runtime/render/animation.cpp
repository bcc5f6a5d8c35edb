#include "runtime/render/animation.h"

#include <algorithm>
#include <utility>

#include "runtime/render/gif.h"
#include "runtime/render/scene.h"
#include "runtime/render/tile_set.h"
#include "runtime/world/step.h"

namespace mcpworld {
namespace {

constexpr int kFirstFramePause = 500;
constexpr int kLastFramePause = 1500;

// Collects frames as changes of tile. Nothing is encoded until the end, when all colours are known.
class Film {
 public:
  Film(const World& world, const PictureOptions& options, int side)
      : bounds_(world.bounds), scene_(world, options), tiles_(side), shown_(bounds_.area(), -1) {}

  void add(View view, int milliseconds) {
    Frame frame{.milliseconds = milliseconds};
    scene_.show(view);
    if (!frames_.empty() && view.area == last_.area && view.tiles == last_.tiles) {
      redraw_entities(view, frame);
    } else {
      redraw(frames_.empty() ? bounds_ : last_.area, frame);
      if (!frames_.empty() && view.area != last_.area) redraw(view.area, frame);
    }
    if (frame.changes.empty()) {
      frames_.back().milliseconds += milliseconds;
    } else {
      frames_.push_back(std::move(frame));
    }
    last_ = std::move(view);
  }

  std::string gif() const {
    Canvas canvas(bounds_.width, bounds_.height, tiles_.tiles());
    GifWriter writer(canvas.image());
    for (const Frame& frame : frames_) {
      for (const Change& change : frame.changes) canvas.put(change.cell, change.tile);
      writer.add(canvas.image(), frame.milliseconds + (&frame == &frames_.front() ? kFirstFramePause : 0) +
                                     (&frame == &frames_.back() ? kLastFramePause : 0));
    }
    return writer.finish();
  }

 private:
  struct Change {
    int cell;
    int tile;
  };
  struct Frame {
    std::vector<Change> changes;
    int milliseconds;
  };

  void redraw(Pos pos, Frame& frame) {
    if (!bounds_.contains(pos)) return;
    const int cell = bounds_.index(pos);
    const int tile = tiles_.add(scene_.stamps_at(pos));
    if (std::exchange(shown_[cell], tile) != tile) frame.changes.push_back({cell, tile});
  }

  void redraw(const Rect& area, Frame& frame) {
    for (int cell = 0; cell < area.area(); ++cell) redraw(area.pos(cell), frame);
  }

  // Each entity that is not the same, at the same place in both lists, has its old and new cells redrawn.
  void redraw_entities(const View& view, Frame& frame) {
    const std::vector<SeenEntity>& before = last_.entities;
    const std::vector<SeenEntity>& after = view.entities;
    for (size_t i = 0; i < std::max(before.size(), after.size()); ++i) {
      const bool in_both = i < before.size() && i < after.size();
      if (in_both && before[i].id == after[i].id && before[i].pos == after[i].pos &&
          before[i].state == after[i].state) {
        continue;
      }
      if (i < before.size()) redraw(before[i].pos, frame);
      if (i < after.size()) redraw(after[i].pos, frame);
    }
  }

  Rect bounds_;
  Scene scene_;
  TileSet tiles_;
  std::vector<int> shown_;  // the tile in each cell
  View last_;
  std::vector<Frame> frames_;
};

}  // namespace

std::string episode_gif(const World& world, int count, const std::function<const State&(int)>& state_at,
                        const AnimationOptions& options) {
  const int side = tile_pixels(world.bounds, options.picture.tile, kMaxAnimationSide);
  const int64_t frame_pixels = int64_t{world.bounds.area()} * side * side;
  const int64_t frames =
      std::min<int64_t>({std::max(count, 1), kMaxFrames, kMaxAnimationPixels / frame_pixels});
  Film film(world, options.picture, side);
  for (int64_t frame = 0; frame < frames; ++frame) {
    const int index = frame == 0 ? 0 : static_cast<int>(frame * (count - 1) / (frames - 1));
    film.add(look(world, state_at(index), options.viewer), options.frame_milliseconds);
  }
  return film.gif();
}

std::string plan_gif(const World& world, State start, std::span<const Action> plan,
                     const AnimationOptions& options) {
  const size_t agents = world.agents.size();
  State state = std::move(start);
  int played = 0;
  const auto state_at = [&](int round) -> const State& {
    for (; played < round && state.status == Status::running; ++played) {
      play_round(world, state, plan.subspan(played * agents, agents));
    }
    return state;
  };
  return episode_gif(world, agents == 0 ? 1 : static_cast<int>(plan.size() / agents) + 1, state_at, options);
}

}  // namespace mcpworld
