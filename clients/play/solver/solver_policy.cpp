#include "clients/play/solver/solver_policy.h"

#include <fmt/format.h>

#include <algorithm>
#include <list>

#include "clients/play/solver/planner.h"
#include "runtime/formats/calls.h"

namespace mcpworld::play {
namespace {

constexpr size_t kActionsToACall = 1000;

std::string why_stuck(Seat& seat) {
  const bool has_custom_actions = seat.observation()["actions"].size() > 0;
  return fmt::format("the solver sees no way to win, and {}",
                     has_custom_actions ? "cannot tell what custom actions do, as a person or a model could"
                                        : "nothing left to try");
}

// Seats with one objective, and their planner.
class Team {
 public:
  explicit Team(Seat& first) : planner_(first.cancel()), seats_{&first} {}

  bool admit(Seat& seat) {
    const auto same = [&](const char* key) {
      return seat.observation()[key] == seats_.front()->observation()[key];
    };
    if (!same("objective") || !same("team") || !same("role")) return false;
    seats_.push_back(&seat);
    return true;
  }

  // Sends the next actions; false, with nothing sent, if it has none.
  bool act() {
    std::erase_if(seats_, [](const Seat* seat) { return !seat->running(); });
    rounds_.clear();
    if (seats_.empty()) return false;
    look();
    Seat& first = *seats_.front();
    rounds_ = planner_.next_rounds(first.alone() && !first.watched() ? kActionsToACall : 1);
    for (size_t i = 0; i < seats_.size() && !rounds_.empty(); ++i) send(i);
    return !rounds_.empty();
  }

  bool is_worth_waiting() const { return !seats_.empty() && planner_.is_worth_waiting(); }

  // Learns how they went, once the round is over.
  void follow_up() {
    if (rounds_.empty()) return;
    std::vector<bool> refused;
    for (Seat* seat : seats_) refused.push_back(seat->observation()["last_action"]["ok"].boolean() == false);
    const size_t played =
        std::clamp<size_t>(seats_.front()->tick() - planner_.memory().tick(), 1, rounds_.size());
    for (size_t i = 0; i + 1 < played; ++i) planner_.played(rounds_[i], {false});
    planner_.played(rounds_[played - 1], refused);
    survey_due_ = std::ranges::count(rounds_[played - 1], Verb::toggle, &Action::verb) > 0;
  }

 private:
  void look() {
    Memory& memory = planner_.memory();
    for (Seat* seat : seats_) memory.take_in(seat->observation());
    if (survey_due_ && memory.spec().sight.kind == SightKind::everything) survey(*seats_.front());
    std::vector<EntityId> ours;
    ours.reserve(seats_.size());
    for (const Seat* seat : seats_) ours.push_back(memory.named(seat->agent()));
    planner_.update(std::move(ours), read_goals(seats_.front()->observation(), memory));
  }

  // A large map is shown a window at a time.
  void survey(Seat& seat) {
    const Json map = seat.observation()["map"];
    const int width = static_cast<int>(map[0].text().size());
    const int height = static_cast<int>(map.size());
    const Spec& spec = planner_.spec();
    if (width == 0 || (width == spec.width && height == spec.height)) return;
    for (int top = 0; top < spec.height; top += height) {
      for (int left = 0; left < spec.width; left += width) {
        const mcp::CallResult window = seat.call(
            "observe", fmt::format(R"({{"x":{},"y":{}}})", std::min(left + width / 2, spec.width - 1),
                                   std::min(top + height / 2, spec.height - 1)));
        if (window.is_error) throw Error(window.text);
        planner_.memory().take_in(window.structured);
      }
    }
    planner_.memory().take_in(seat.observation());  // again, for switches whose cells were unknown
  }

  void send(size_t index) {
    Seat& seat = *seats_[index];
    JsonWriter out;
    out.begin_object().field("observe", seat.alone()).begin_array("actions");
    for (const Round& round : rounds_) {
      write_call_members(out.begin_object(), planner_.spec(), round[index]);
      out.end_object();
    }
    const mcp::CallResult result = seat.submit("act", out.end_array().end_object().str());
    if (result.is_error && seat.running()) throw Error(result.text);
  }

  Planner planner_;
  std::vector<Seat*> seats_;
  std::vector<Round> rounds_;
  bool survey_due_ = true;
};

class SolverPolicy : public Policy {
 public:
  bool plays_together() const override { return true; }

  std::string play(Seat& seat) const override { return play_together(std::array{&seat}); }

  std::string play_together(std::span<Seat* const> seats) const override {
    std::list<Team> teams;
    for (Seat* seat : seats) {
      if (std::ranges::none_of(teams, [&](Team& team) { return team.admit(*seat); }))
        teams.emplace_back(*seat);
    }
    bool explained = false;
    // Other players need this one's choice in every round, and may yet bring a way forward.
    const bool holds_all =
        seats[0]->alone() || (seats.size() > 1 && seats.size() == seats[0]->seats_at_table());
    while (std::ranges::any_of(seats, &Seat::running)) {
      Seat& first = **std::ranges::find_if(seats, &Seat::running);
      const int tick = first.tick();
      const bool resumed_mid_round = std::ranges::any_of(seats, &Seat::pending);
      bool acted = false;
      for (Team& team : teams) acted = (!resumed_mid_round && team.act()) || acted;
      if (!acted && !resumed_mid_round && holds_all && std::ranges::none_of(teams, &Team::is_worth_waiting))
        return why_stuck(first);
      if (!acted && !resumed_mid_round && !std::exchange(explained, true))
        first.remark(why_stuck(first) + "; it waits for a change");
      finish_round(seats, tick);
      for (Team& team : teams) team.follow_up();
    }
    return "";
  }

 private:
  static void finish_round(std::span<Seat* const> seats, int tick) {
    for (Seat* seat : seats) {
      if (seat->running() && !seat->pending() && seat->tick() == tick) seat->submit("wait", "{}");
    }
    for (Seat* seat : seats) {
      if (seat->pending()) seat->await_round();
    }
  }
};

}  // namespace

PolicyPointer solver_policy() {
  static const PolicyPointer policy = std::make_shared<SolverPolicy>();
  return policy;
}

}  // namespace mcpworld::play
