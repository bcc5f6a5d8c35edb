#include "clients/play/episode.h"

#include <algorithm>
#include <deque>
#include <future>

namespace mcpworld::play {
namespace {

// The seats that one thread plays.
struct Party {
  PolicyPointer policy;
  std::vector<Seat*> seats;
  std::string gave_up;
};

class Match {
 public:
  Match(Host& host, Watcher& watcher) : table_{host, watcher, stop_} {}

  void add_seat(const std::string& handle,
                const std::function<PolicyPointer(const std::string&)>& policy_for) {
    Seat& seat = seats_.emplace_back(table_, handle);
    ++table_.seats;
    const PolicyPointer policy = policy_for(seat.agent());
    const auto party =
        policy->plays_together() ? std::ranges::find(parties_, policy, &Party::policy) : parties_.end();
    (party != parties_.end() ? *party : parties_.emplace_back(Party{policy})).seats.push_back(&seat);
  }

  void play(CancelToken cancel) {
    playing_ = static_cast<int>(parties_.size());
    std::vector<std::future<void>> threads;
    threads.reserve(parties_.size());
    for (Party& party : parties_)
      threads.push_back(std::async(std::launch::async, [&] { play_party(party); }));
    for (const std::future<void>& thread : threads) {
      while (thread.wait_for(std::chrono::milliseconds(10)) != std::future_status::ready) {
        if (cancel.requested()) interrupted_ = stop_ = true;
      }
    }
    for (std::future<void>& thread : threads) thread.get();
  }

  EpisodeResult result() const {
    EpisodeResult result{.status = "lost"};
    for (const Seat& seat : seats_) {
      const Party& party = *std::ranges::find_if(
          parties_, [&](const Party& one) { return std::ranges::count(one.seats, &seat) > 0; });
      // A seat may not have looked since another ended the game.
      const Json score = table_.host.expect("get_success", one_argument("episode", seat.handle()));
      result.seats.push_back({seat.agent(), seat.handle(), score["status"].text(),
                              score["reward"].number().value_or(0), party.gave_up});
      result.tick = static_cast<int>(score["tick"].integer().value_or(0));
    }
    for (const char* status : {"timed_out", "running", "won"}) {
      if (std::ranges::count(result.seats, status, &SeatResult::status) > 0) result.status = status;
    }
    result.interrupted = interrupted_ && result.status == "running";
    return result;
  }

 private:
  void play_party(Party& party) {
    try {
      // A resumed seat may have chosen already. A policy with several seats has to see to that itself.
      if (party.seats.size() == 1 && party.seats[0]->pending()) party.seats[0]->await_round();
      party.gave_up = party.policy->play_together(party.seats);
      if (--playing_ == 0) stop_ = true;
      stand_by(party);
    } catch (const Cancelled&) {
      stop_ = true;
    } catch (...) {
      stop_ = true;
      throw;
    }
  }

  // A round needs every seat's choice.
  void stand_by(const Party& party) {
    while (!stop_ && std::ranges::any_of(party.seats, &Seat::running)) {
      for (Seat* seat : party.seats) {
        if (seat->running() && !seat->pending()) seat->submit("wait", "{}");
      }
      for (Seat* seat : party.seats) seat->await_round();
    }
  }

  std::atomic<bool> stop_ = false;
  std::atomic<int> playing_ = 0;
  bool interrupted_ = false;
  Table table_;
  std::deque<Seat> seats_;
  std::vector<Party> parties_;
};

}  // namespace

std::vector<std::string> seats_in(const Json& started) {
  std::vector<std::string> handles;
  for (const Json seat : started["seats"]) handles.push_back(seat.text());
  if (handles.empty()) handles.push_back(started["episode"].text());
  return handles;
}

EpisodeResult play_episode(Host& host, const std::vector<std::string>& handles,
                           const std::function<PolicyPointer(const std::string&)>& policy_for,
                           const PlayOptions& options) {
  Watcher nobody;
  Match match(host, options.watcher != nullptr ? *options.watcher : nobody);
  for (const std::string& handle : handles) match.add_seat(handle, policy_for);
  match.play(options.cancel);
  return match.result();
}

}  // namespace mcpworld::play
