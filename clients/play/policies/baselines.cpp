#include "clients/play/policies/policies.h"
#include "runtime/base/digest.h"
#include "runtime/base/rng.h"
#include "runtime/base/text.h"
#include "runtime/world/action.h"

namespace mcpworld::play {
namespace {

void send(Seat& seat, std::string_view tool, std::string_view arguments) {
  const mcp::CallResult result = seat.call(tool, arguments);
  if (result.is_error && seat.running()) throw Error(result.text);
}

class IdlePolicy : public Policy {
 public:
  std::string play(Seat& seat) const override {
    const std::vector<std::string_view> waits(seat.alone() && !seat.watched() ? 100 : 1,
                                              R"({"tool":"wait"})");
    const std::string arguments = R"({"actions":[)" + join(waits, ",") + "]}";
    while (seat.running()) send(seat, "act", arguments);
    return "";
  }
};

class RandomPolicy : public Policy {
 public:
  explicit RandomPolicy(uint64_t seed) : seed_(seed) {}

  std::string play(Seat& seat) const override {
    Rng rng(seed_, std::stoull(sha256_hex(seat.agent()).substr(0, 15), nullptr, 16));
    const bool facing = seat.observation()["movement"].string() == "facing";
    const std::span<const std::string_view> moves =
        facing ? std::span(kMoveNames).subspan(4) : std::span(kMoveNames).subspan(0, 4);
    constexpr std::array<std::string_view, 3> kHandling = {"pick", "place", "toggle"};
    while (seat.running()) {
      const size_t choice = rng.below(static_cast<int>(moves.size() + kHandling.size()));
      if (choice < moves.size()) {
        send(seat, "move", one_argument("direction", moves[choice]));
        continue;
      }
      const std::string_view tool = kHandling[choice - moves.size()];
      const Json entities = facing ? Json() : seat.observation()["entities"];
      std::string id = entities[rng.below(static_cast<int>(entities.size()))]["id"].text();
      if (tool == "place" && id == seat.agent()) id.clear();
      send(seat, tool, one_argument(tool == "place" ? "target" : "entity_id", id));
    }
    return "";
  }

 private:
  uint64_t seed_;
};

}  // namespace

PolicyPointer idle_policy() { return std::make_shared<IdlePolicy>(); }
PolicyPointer random_policy(uint64_t seed) { return std::make_shared<RandomPolicy>(seed); }

}  // namespace mcpworld::play
