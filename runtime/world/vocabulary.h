// The words of a spec, each kind in one table. The spec reader, error hints, model prompts and the
// reference page all come from these.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace mcpworld {

// Bits of EntitySpec::components, in the order of component_table().
enum Component : uint16_t {
  kTransform = 1 << 0,
  kHolder = 1 << 1,
  kPickable = 1 << 2,
  kSurface = 1 << 3,
  kContainer = 1 << 4,
  kOpenable = 1 << 5,
  kToggleable = 1 << 6,
  kStatic = 1 << 7,
  kBlocking = 1 << 8,
  kPushable = 1 << 9,
};
using Components = uint16_t;

// Bits of EntityState::flags. A spec may set those in kFlagNames, which is in the same order.
enum Flag : uint8_t {
  kOpen = 1 << 0,
  kToggled = 1 << 1,
  kLocked = 1 << 2,
  kFrozen = 1 << 3,  // may only wait, talk and use custom actions
  kHeld = 1 << 4,    // the parent is a holder, not a container
  kGone = 1 << 5,    // dead, removed or not yet spawned
};
using Flags = uint8_t;
inline constexpr std::array<std::string_view, 4> kFlagNames = {"is_open", "is_toggled", "is_locked",
                                                               "is_frozen"};

// The colours of scenes and sprites. A spec may use any other word too.
inline constexpr std::array<std::string_view, 6> kColors = {"red",    "green",  "blue",
                                                            "purple", "yellow", "grey"};

struct ComponentInfo {
  std::string_view name;
  Component bit;
  std::string_view meaning;
};
std::span<const ComponentInfo> component_table();
std::vector<std::string_view> component_names(Components components);

// The `name` of each row of a table.
template <typename Table>
std::vector<std::string_view> names_in(const Table& table) {
  std::vector<std::string_view> names;
  names.reserve(std::size(table));
  for (const auto& row : table) names.emplace_back(row.name);
  return names;
}

}  // namespace mcpworld
