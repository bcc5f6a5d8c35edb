// Tells the course of a game in lines of text.
#pragma once

#include <set>
#include <string>

#include "clients/play/watcher.h"

namespace mcpworld::play {

class Narrator : public Watcher {
 public:
  // With people at some seats, nothing of the other seats is told: they may have secrets.
  explicit Narrator(std::set<std::string, std::less<>> people) : people_(std::move(people)) {}

  void on_observation(const Json& observation) final;
  void on_step(const Step& step) final;
  void on_message(std::string_view listener, int tick, const Json& message) final;
  void on_remark(std::string_view agent, std::string_view text) final;

 protected:
  enum class Tone : uint8_t { plain, refusal, talk, remark };

  virtual void show(const Json& observation) = 0;
  // The line is safe to print.
  virtual void tell(Tone tone, std::string line) = 0;

  bool has_people() const { return !people_.empty(); }

 private:
  bool follows(std::string_view agent) const { return people_.empty() || people_.contains(agent); }

  std::set<std::string, std::less<>> people_;
  std::set<std::string, std::less<>> followed_;
  bool several_ = false;
  int talk_tick_ = 0;
  std::set<std::string> talk_;  // told already in that tick
};

}  // namespace mcpworld::play
