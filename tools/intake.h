// How a world comes to be played: it is read or generated, proved, and stored. Every function gives
// the stored world's id, and throws InputError, listing every fault, for a world that is not valid.
#pragma once

#include <optional>
#include <semaphore>
#include <string>

#include "runtime/design/design.h"
#include "runtime/formats/world_reader.h"
#include "runtime/store/store.h"
#include "runtime/store/worlds.h"

namespace mcpworld::tools {

// More wait their turn, which bounds the memory that proofs can take.
inline constexpr int kMaxProofsAtOnce = 4;

// What the operator chose on the command line.
struct Settings {
  std::optional<uint64_t> seed;  // of generated worlds, and of episodes
  std::optional<Sight> sight;    // replaces every world's
  bool allow_unproved = false;
  int64_t budget = kDefaultBudget;  // of the proof of a loaded world
  GenerateOptions generate;
  Designer designer;
};

struct Admitted {
  std::string world;
  std::vector<std::string> notes;  // what the reader mended or passed over
  std::vector<Ignored> ignored;    // what the generator did not honour
};

// What the store keeps of a generated world. It touches no database.
WorldRecord record_of(const Design& design);

class Intake {
 public:
  Intake(Store& store, Settings settings) : store_(store), settings_(std::move(settings)) {}

  const Settings& settings() const { return settings_; }

  // `sight` replaces the world's own.
  Admitted load(Reading reading, std::optional<Sight> sight, CancelToken cancel);
  Admitted generate(const DesignRequest& request, const DesignWatcher& watch, CancelToken cancel);
  // Generates among the maps that generate() never gives; the operator's settings do not apply.
  Admitted hold_out(const Brief& brief, uint64_t seed, std::string_view prompt, std::optional<int> max_steps,
                    CancelToken cancel);
  // A stored world by its id or the start of it, or a built-in example by its name.
  std::string find(std::string_view name, CancelToken cancel);
  // The stored world with another sight. That is another world, with a proof of its own: what lies
  // behind a cone is out of reach.
  std::string with_sight(const std::string& world_id, std::optional<Sight> sight, CancelToken cancel);
  // The stored world with its secret roles dealt from the seed: likewise another world.
  std::string with_roles(const std::string& world_id, uint64_t seed, CancelToken cancel);

  // `wanted`, else the operator's seed, else a new one.
  uint64_t seed_for(std::optional<uint64_t> wanted) const;

 private:
  Report prove(Reading reading, Plan candidate, CancelToken cancel);
  bool admits(const Report& report) const;
  std::string keep(const Report& report);
  // `spec` is a changed copy of the stored world's. `change` says how, and what to do if that spoils it.
  std::string keep_variant(const std::string& world_id, Spec spec, std::string_view change,
                           CancelToken cancel);

  Store& store_;
  Settings settings_;
  std::counting_semaphore<kMaxProofsAtOnce> proof_slots_{kMaxProofsAtOnce};
};

}  // namespace mcpworld::tools
