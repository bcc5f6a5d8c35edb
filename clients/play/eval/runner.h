// Carries out a run through the operator's tools. The database keeps all progress, so the same steps
// start a run and resume one.
#pragma once

#include "clients/play/eval/contestant.h"
#include "clients/play/host.h"

namespace mcpworld::play {

// The run stops when the provider has failed this many tasks in a row.
inline constexpr int kMaxFailedTasksInARow = 5;

// The tasks whose index leaves this remainder.
struct Shard {
  int index = 0;
  int count = 1;
};

// From "I/N". Throws InputError.
Shard read_shard(std::string_view text);

struct RunPlan {
  std::string name;
  Shard shard;
  int jobs = 1;
  int retries = 0;  // of a task, after a provider's passing failure
  CancelToken cancel;
};

// Makes these tasks' worlds and gives their ids. Throws InputError with every group that cannot be
// built or does not match its pins.
std::vector<std::string> prepare_worlds(Host& host, const Suite& suite, const std::vector<SuiteTask>& tasks,
                                        CancelToken cancel = {});

// Plays the shard's tasks that have no result yet. Throws Cancelled, and Error when the provider keeps
// failing.
void play_run(Host& host, const Suite& suite, const Contestant& contestant, const RunPlan& plan);

// Starts the shard's tasks and gives a line of JSON with the URL of each seat that is still to be played.
std::string hand_out_run(Host& host, const Suite& suite, const Contestant& contestant, const RunPlan& plan);

}  // namespace mcpworld::play
