// Makes box-pushing puzzles by playing them backwards: the boxes start on their targets and are
// pulled away. Reversed, the pulls are a solution.
#include <algorithm>

#include "runtime/generate/furnish/furnish.h"

namespace mcpworld {
namespace {

constexpr int kScrambles = 10;

struct Scramble {
  std::vector<int> boxes;  // the cell of each
  std::vector<Push> pulls;
  int agent = kNone;
  int score = 0;
};

class Scrambler {
 public:
  Scrambler(Furnishing& furnishing, int step)
      : furnishing_(furnishing), site_(furnishing.site()), rng_(furnishing.context.rng) {
    for (const Errand& errand : furnishing.quest.errands) {
      if (errand.step != step) continue;
      pieces_.push_back(errand.thing);
      targets_.push_back(furnishing.cell_of(errand.target));
    }
    const int zone = site_[targets_[0]].zone;
    floor_.resize(site_.size());
    for (int cell = 0; cell < site_.size(); ++cell)
      floor_[cell] = site_.passable(cell) && site_[cell].zone == zone;
    for (const Passage& passage : furnishing.space.entrances) {
      for (int i = 0; i < passage.length; ++i) floor_[passage.cell(i)] = false;
    }
    for (const int target : targets_) floor_[target] = true;
    entry_ = zone == 0 ? furnishing.cell_of(0) : furnishing.space.entrances[zone].to();
  }

  bool scramble() {
    const int level =
        static_cast<int>(furnishing_.context.request.brief.difficulty.value_or(Difficulty::easy));
    Scramble best;
    for (int i = 0; i < kScrambles; ++i) {
      Scramble tried = pull_about(furnishing_.compact ? 1 : 3 + level);
      if (tried.score > best.score) best = std::move(tried);
    }
    if (best.score == 0) return false;
    for (size_t box = 0; box < pieces_.size(); ++box) {
      furnishing_.quest.entity(pieces_[box]).pos = furnishing_.pos(best.boxes[box]);
      site_[best.boxes[box]].use = Use::taken;
    }
    furnishing_.pushes.insert(furnishing_.pushes.end(), best.pulls.rbegin(), best.pulls.rend());
    return true;
  }

 private:
  std::vector<int> reach(const Scramble& state, int from) {
    for (const int box : state.boxes) floor_[box] = false;
    std::vector<int> distance = site_.distances(from, [&](int cell) { return floor_[cell]; });
    for (const int box : state.boxes) floor_[box] = true;
    return distance;
  }

  bool is_vacant(const Scramble& state, int cell) const {
    return floor_[cell] && std::ranges::count(state.boxes, cell) == 0;
  }

  // Pulls one box a few cells in a line, not back the way that it came.
  void pull(Scramble& state, size_t box) {
    const std::vector<int> distance = reach(state, state.agent);
    std::array<Dir, 4> dirs = kDirs;
    rng_.shuffle(dirs);
    int& cell = state.boxes[box];
    for (const Dir dir : dirs) {
      const int stride = site_.strides()[static_cast<int>(dir)];
      const bool returns = site_.apart(cell + stride, targets_[box]) < site_.apart(cell, targets_[box]);
      if (returns || distance[cell + stride] == kNone || !is_vacant(state, cell + 2 * stride)) continue;
      for (int length = rng_.between(1, 3); length > 0 && is_vacant(state, cell + 2 * stride); --length) {
        cell += stride;
        state.agent = cell + stride;
        state.pulls.push_back({pieces_[box], turned(dir, 2)});
      }
      return;
    }
  }

  // Scores nothing unless each box is off the targets and the hero can get to the first push.
  Scramble pull_about(int rounds) {
    Scramble state{.boxes = targets_, .agent = entry_};
    for (size_t box = 0; box < pieces_.size(); ++box) {
      for (int round = 0; round < rounds; ++round) pull(state, box);
    }
    const auto in_the_way = [&](int cell) {
      return cell == entry_ || std::ranges::count(targets_, cell) > 0 || cell == furnishing_.cell_of(0);
    };
    if (std::ranges::any_of(state.boxes, in_the_way) || reach(state, entry_)[state.agent] == kNone) return {};
    for (const int box : state.boxes) {
      int nearest = site_.size();
      for (const int target : targets_) nearest = std::min(nearest, site_.apart(box, target));
      state.score += nearest;
    }
    // Each turn means walking round the box, which is where the thinking is.
    for (size_t i = 1; i < state.pulls.size(); ++i) {
      if (state.pulls[i].piece == state.pulls[i - 1].piece && state.pulls[i].dir != state.pulls[i - 1].dir)
        state.score += 2;
    }
    return state;
  }

  Furnishing& furnishing_;
  Site& site_;
  Rng& rng_;
  std::vector<int> pieces_;
  std::vector<int> targets_;
  std::vector<uint8_t> floor_;
  int entry_ = kNone;
};

}  // namespace

bool scramble_puzzles(Furnishing& furnishing) {
  int scrambled = kNone;
  for (const Errand& errand : furnishing.quest.errands) {
    if (errand.verb != StepVerb::push_onto || errand.step == scrambled) continue;
    scrambled = errand.step;
    if (!Scrambler(furnishing, errand.step).scramble()) return false;
  }
  return true;
}

}  // namespace mcpworld
