// What the verifier found out about a world, and its JSON and text forms.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "runtime/base/fields.h"
#include "runtime/base/json_writer.h"
#include "runtime/verify/solve.h"

namespace mcpworld {

enum class Stage : uint8_t { well_formed, placement, non_trivial, solvable };
inline constexpr std::array<std::string_view, 4> kStageNames = {"well_formed", "placement", "non_trivial",
                                                                "solvable"};

// One of the four checks. One that earlier faults kept from running is not ok and has no faults.
struct StageResult {
  bool ok = false;
  std::string message;
  std::vector<std::string> faults;  // each is "place: cause; remedy"
};

enum class Mechanism : uint8_t { lock, door, container, lever, bridge, pushable, obstacle, agent };
inline constexpr std::array<std::string_view, 8> kMechanismNames = {
    "lock", "door", "container", "switch", "bridge", "pushable", "obstacle", "agent"};

// A mechanism, and whether the world can be won with it disabled. A `lever` is a switch that works
// only doors, a `bridge` one that swaps cells, an `obstacle` a blocking thing that can be carried off.
struct Gate {
  Mechanism kind = Mechanism::door;
  EntityId entity = kNoEntity;
  Verdict needed = Verdict::unknown;  // yes: proved unwinnable without it; no: won without it
};

enum class Grade : uint8_t { easy, medium, hard, expert };
inline constexpr std::array<std::string_view, 4> kGradeNames = {"easy", "medium", "hard", "expert"};

// Measured along the plan.
struct Measures {
  int length = 0;  // rounds
  int depth = 0;   // the longest chain of actions of which each makes the next possible
  int traps = 0;   // rounds in which one other action loses, or provably makes a win impossible
  Grade grade = Grade::easy;
};

// In a competitive world: whether one side can reach its objective if the others let it.
struct SideResult {
  std::vector<EntityId> agents;
  Solution solution;
};

struct Report {
  std::array<StageResult, 4> checks;  // in the order of Stage
  std::vector<std::string> notes;
  // With several sides: `yes` if every side's is, the first side's plan, and never optimal.
  Solution solution;
  std::vector<SideResult> sides;  // empty unless competitive
  std::vector<Gate> gates;
  std::optional<Measures> difficulty;
  // Ready to play, with max_steps fitted to the plan. Null unless the spec is well formed.
  std::shared_ptr<const World> world;

  const StageResult& check(Stage stage) const { return checks[static_cast<size_t>(stage)]; }
  StageResult& check(Stage stage) { return checks[static_cast<size_t>(stage)]; }
  bool valid() const { return sound() && solution.verdict == Verdict::yes; }
  // Nothing is known to be wrong, but the budget ran out: what --allow-unproved admits.
  bool undecided() const { return sound() && solution.verdict == Verdict::unknown; }

 private:
  bool sound() const { return checks[0].ok && checks[1].ok && checks[2].ok; }
};

// The members of `verify --json`, into an object that the caller has begun.
void write_report_members(JsonWriter& out, const Report& report);
// Its "difficulty" object.
std::string measures_json(const Measures& measures);
// The whole report for people, plan included.
std::string describe(const Report& report);

// The member "checks" alone, and the faults alone, a line each. Neither gives away a plan.
void write_checks(JsonWriter& out, const Report& report);
std::string describe_faults(const Report& report);

}  // namespace mcpworld
