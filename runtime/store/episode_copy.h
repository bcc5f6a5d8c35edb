// Brings one episode over from another database, inside transactions that the caller holds.
#pragma once

#include <string>

#include "runtime/store/connection.h"

namespace mcpworld {

enum class Arrival : uint8_t { known, added, advanced };

struct EpisodeCopy {
  Arrival arrival = Arrival::known;
  std::string handle;  // in the target: another one if the two have gone different ways
};

EpisodeCopy copy_episode(Connection& target, Connection& source, const std::string& handle);

}  // namespace mcpworld
