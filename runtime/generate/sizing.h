// How large a quest's map is, and into how many plots it is cut.
#pragma once

#include "runtime/generate/quest/quest.h"

namespace mcpworld {

// `scale` is the area in percent of the usual one; it has no effect on sides that the brief gives.
// Empty if the quest cannot fit between those.
std::optional<PlotGrid> size_map(const Quest& quest, const QuestContext& context, int scale);

// Why size_map() found no room: the cause and the remedy.
std::string describe_crowding(const Quest& quest, const Brief& brief);

}  // namespace mcpworld
