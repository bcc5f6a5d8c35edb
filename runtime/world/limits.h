// The most that a world may hold.
#pragma once

#include <cstddef>
#include <cstdint>

namespace mcpworld {

inline constexpr int kMaxMapSide = 512;
inline constexpr int kMaxEntities = 4096;
inline constexpr int kMaxAgents = 64;  // a set of agents is one 64-bit mask
inline constexpr int kMaxScripted = 256;
inline constexpr int kMaxTags = 64;     // likewise
inline constexpr int kMaxNesting = 64;  // containers around one thing
inline constexpr int kMaxLegendEntries = 90;
inline constexpr int kMaxRules = 8192;  // checks and effects together, nested ones included
inline constexpr int kMaxRuleDepth = 16;
inline constexpr int kMaxWalkingChecks = 64;  // each `reachable` walks the map after every action
inline constexpr int kMaxDeclarations = 256;  // each of counters, custom actions and triggers
inline constexpr int kMaxParameters = 8;
inline constexpr int kMaxSteps = 100'000'000;
inline constexpr int kMaxCounterValue = 1'000'000'000;
inline constexpr int kMaxHealth = 30'000;
inline constexpr int kMaxConeSize = 31;
inline constexpr size_t kMaxNameBytes = 64;
inline constexpr size_t kMaxSpeechBytes = 500;
inline constexpr size_t kMaxMessagesPerRound = 1024;  // further announcements are dropped
inline constexpr size_t kMaxProseBytes = 8000;

// An entity's index in its spec.
using EntityId = int16_t;
inline constexpr EntityId kNoEntity = -1;
// What an action holds for a name that is not in the world.
inline constexpr EntityId kUnknownEntity = -2;

}  // namespace mcpworld
