#include "runtime/generate/generate.h"

#include <fmt/format.h>

#include <algorithm>

#include "runtime/base/text.h"
#include "runtime/formats/scene.h"
#include "runtime/generate/aim.h"
#include "runtime/generate/furnish/furnish.h"
#include "runtime/generate/prompt/reader.h"
#include "runtime/generate/sizing.h"
#include "runtime/generate/walkthrough/walkthrough.h"
#include "runtime/verify/verify.h"

namespace mcpworld {
namespace {

// Drawing stops at whichever of these comes first.
constexpr int kMostDraws = 400;
constexpr int64_t kMostCellsDrawn = 2'000'000;
constexpr int kMostLostWalks = 60;  // in a row
// After this many proved worlds of the wrong difficulty, the nearest one will do.
constexpr int kMostProofs = 24;
// The walkthrough is already a proof, so the search is only for a shorter one.
constexpr int64_t kSearchBudget = 400'000;
// But a world that has to take long is only as hard as its shortest plan.
constexpr int64_t kMeasuringBudget = 2'000'000;

// Showing that a gate is needed takes a pass over the world.
constexpr int64_t kBudgetPerGateCell = 12;

Blueprint blueprint_of(const Quest& quest, const Setting& setting, const PlotGrid& grid) {
  Blueprint blueprint{setting.layout, setting.theme->country, grid, setting.palette};
  for (const QuestZone& zone : quest.zones) blueprint.zones.push_back(zone.wish);
  return blueprint;
}

// A world with a plan that wins it, not yet seen by the verifier.
struct Candidate {
  Spec spec;
  Plan plan;
  int length = 0;
  std::vector<Ignored> ignored;
  std::vector<std::string> indispensable;  // the ids of the heroes, and of each gate or its switch
};

class Generator {
 public:
  Generator(const Brief& brief, uint64_t seed, std::string_view prompt, CancelToken cancel, Split split)
      : request_(read_request(brief)),
        brief_(request_.brief),
        seed_(seed),
        prompt_(prompt),
        cancel_(cancel),
        split_(split),
        rng_(seed),
        setting_(choose_setting(request_, rng_)),
        aim_(brief_) {}

  Generated run() {
    std::optional<Candidate> nearest;
    for (int draws = 0; draws < kMostDraws && is_worth_going_on(); ++draws) {
      cancel_.throw_if_requested();
      std::optional<Candidate> candidate = draw_in_split();
      if (!candidate) {
        aim_.after_no_fit();
        continue;
      }
      const int length = candidate->length;
      if (aim_.miss(length) == 0) {
        if (prove(std::move(*candidate))) return finish();
        continue;
      }
      aim_.after_length(length);
      if (!nearest || is_nearer(length, nearest->length)) nearest = std::move(candidate);
    }
    if (!best_ && nearest) prove(std::move(*nearest));
    if (!best_ || !aim_.allows(best_length())) throw InputError(failure());
    return finish();
  }

 private:
  bool is_worth_going_on() const {
    return cells_drawn_ < kMostCellsDrawn && proofs_ < kMostProofs && lost_walks_ < kMostLostWalks;
  }

  // The redraws count for nothing else, or the two sides would differ in size.
  std::optional<Candidate> draw_in_split() {
    std::optional<Candidate> candidate = draw();
    if (!candidate) return candidate;
    const int64_t cells = cells_drawn_;
    const auto fits = [&] { return candidate && split_of(candidate->spec) == split_; };
    for (int redraws = 0; redraws < kMostDraws && !fits(); ++redraws) {
      cancel_.throw_if_requested();
      candidate = draw();
    }
    cells_drawn_ = cells;
    return fits() ? std::move(candidate) : std::nullopt;
  }

  std::optional<Candidate> draw() {
    const QuestContext context{request_, setting_, rng_};
    Quest quest = make_quest(make_draft(request_, setting_, aim_.extra_gates(), rng_), context);
    const std::optional<PlotGrid> grid = size_map(quest, context, aim_.scale());
    if (obstacle_.empty()) obstacle_ = describe_crowding(quest, brief_);
    if (!grid) return std::nullopt;
    cells_drawn_ += int64_t{grid->width} * grid->height;
    std::optional<Space> space = build_space(blueprint_of(quest, setting_, *grid), rng_);
    if (!space) return std::nullopt;

    Furnishing furnishing{quest, *space, context, aim_.compact()};
    if (!place_pieces(furnishing) || !lay_terrain(furnishing)) return std::nullopt;
    if (!brief_.facing && setting_.layout != Layout::warehouse) add_scenery(furnishing);
    if (!scramble_puzzles(furnishing) || !hazards_force_detours(furnishing)) return std::nullopt;

    World world(assemble_spec(furnishing), kMaxSteps / 3);
    const bool won_already = all_hold(world, world.start, world.spec.rules, {.actor = world.agents[0]});
    std::optional<Plan> plan = won_already ? std::nullopt : walk_through(world, furnishing);
    lost_walks_ = plan ? 0 : lost_walks_ + 1;
    if (!plan) {
      contradiction_ =
          won_already
              ? "the steps are done at the start; begin with the things elsewhere"
              : "the steps cannot all be done in that order; see whether one undoes or locks away another";
      return std::nullopt;
    }
    const int length = static_cast<int>(plan->size()) / quest.heroes;
    note_extra_rooms(quest);
    std::vector<std::string> needed = indispensable(quest, world.spec);
    return Candidate{std::move(world.spec), std::move(*plan), length, std::move(quest.ignored),
                     std::move(needed)};
  }

  std::vector<std::string> indispensable(const Quest& quest, const Spec& spec) const {
    std::vector<std::string> ids;
    for (int hero = 0; hero < quest.heroes; ++hero) ids.push_back(spec.entities[hero].id);
    for (const QuestZone& zone : quest.zones) {
      const int piece = has_switch(zone.gate) ? zone.opener : zone.barrier;
      // A choice of objectives may be met by opening one gate of several.
      const bool ends_there =
          quest.errands.back().verb == StepVerb::go_to && quest.errands.back().thing == piece;
      if (piece != kNone && brief_.objective != Objective::any && !ends_there)
        ids.push_back(spec.entities[piece].id);
    }
    return ids;
  }

  void note_extra_rooms(Quest& quest) const {
    if (brief_.rooms.value_or(1) == 1) return;
    const auto rooms =
        std::ranges::count_if(quest.zones, [](const QuestZone& zone) { return !zone.wish.has_barrier(); });
    const std::string part = fmt::format("{} rooms", *brief_.rooms);
    if (setting_.layout == Layout::maze || setting_.layout == Layout::outdoors ||
        setting_.layout == Layout::river) {
      quest.ignored.push_back({part, fmt::format("the {} layout has no rooms", name_of(setting_.layout))});
    } else if (rooms > *brief_.rooms) {
      quest.ignored.push_back({part, fmt::format("the gates divide the map into {}", rooms)});
    }
  }

  bool is_nearer(int length, int other) const {
    return std::pair(!aim_.allows(length), std::abs(aim_.miss(length))) <
           std::pair(!aim_.allows(other), std::abs(aim_.miss(other)));
  }
  int best_length() const { return best_->report.solution.rounds; }

  // Keeps the world if it is the best so far. True if it is all that was asked for.
  bool prove(Candidate candidate) {
    ++proofs_;
    Spec& spec = candidate.spec;
    spec.prompt = printable(prompt_, kMaxPromptBytes);  // as a stored spec reads back
    spec.seed = seed_;
    if (setting_.theme->plain() && brief_.heroes.empty()) {
      if (std::optional<Spec> scene = as_scene(spec)) spec = std::move(*scene);
    }
    const bool measured = brief_.min_steps || brief_.difficulty > Difficulty::easy;
    const int64_t gate_cells =
        std::ssize(candidate.indispensable) * (std::ssize(spec.tiles) + 64 * std::ssize(spec.entities));
    const int64_t budget = std::clamp(gate_cells * kBudgetPerGateCell,
                                      measured ? kMeasuringBudget : kSearchBudget, kDefaultBudget);
    const VerifyOptions options{
        .search = {.budget = budget, .candidate = std::move(candidate.plan), .cancel = cancel_}};
    Report report = verify(std::move(spec), options);
    const auto is_bypassed = [&](const Gate& gate) {
      return gate.needed == Verdict::no &&
             std::ranges::count(candidate.indispensable, report.world->entity(gate.entity).id) > 0;
    };
    if (!report.valid() || std::ranges::any_of(report.gates, is_bypassed)) {
      contradiction_ = report.valid()
                           ? "a hero or a gate would not be needed; add a step beyond the last gate"
                           : describe_faults(report);
      return false;
    }
    const Measures measures = *report.difficulty;
    const bool fits =
        (report.solution.optimal ? aim_.miss(measures.length) : aim_.miss_unproved(measures.length)) == 0;
    const bool graded = aim_.accepts(measures.grade);
    if (!best_ || (fits && graded) || is_nearer(measures.length, best_length())) {
      best_ = Generated{std::move(report), std::move(candidate.ignored)};
    }
    if (!fits) aim_.after_length(measures.length);
    if (fits && !graded) aim_.after_grade(measures);
    return fits && graded;
  }

  Generated finish() {
    std::vector<Ignored>& ignored = best_->ignored;
    ignored.insert(ignored.begin(), request_.ignored.begin(), request_.ignored.end());
    const Measures& measures = *best_->report.difficulty;
    const std::string_view grade = kGradeNames[static_cast<int>(measures.grade)];
    if (brief_.difficulty && grade != name_of(*brief_.difficulty)) {
      ignored.push_back({fmt::format("difficulty {}", name_of(*brief_.difficulty)),
                         fmt::format("with the rest of the brief, the nearest world measures {}, at {} steps",
                                     grade, measures.length)});
    }
    return std::move(*best_);
  }

  std::string failure() const {
    if (!best_) return "the brief cannot be built: " + (contradiction_.empty() ? obstacle_ : contradiction_);
    if (best_length() < brief_.min_steps.value_or(1)) {
      return fmt::format(
          "min_steps: is {}, but the nearest world takes {} steps; lower it, or allow a larger map",
          *brief_.min_steps, best_length());
    }
    return fmt::format(
        "max_steps: is {}, but the nearest world takes {} steps; raise it, or ask for fewer gates and steps",
        *brief_.max_steps, best_length());
  }

  const Request request_;
  const Brief& brief_;
  const uint64_t seed_;
  const std::string_view prompt_;
  const CancelToken cancel_;
  const Split split_;
  Rng rng_;
  const Setting setting_;
  Aim aim_;

  int64_t cells_drawn_ = 0;
  int proofs_ = 0;
  int lost_walks_ = 0;
  std::optional<Generated> best_;
  std::string obstacle_;       // why a draw found no room
  std::string contradiction_;  // why one that did could not be won
};

}  // namespace

Generated generate(const Brief& brief, uint64_t seed, std::string_view prompt, CancelToken cancel,
                   Split split) {
  return Generator(brief, seed, prompt, cancel, split).run();
}

}  // namespace mcpworld
