// One task of a run, inside a transaction that the caller holds.
#pragma once

#include "runtime/store/connection.h"
#include "runtime/store/runs.h"

namespace mcpworld {

std::optional<Task> find_task(Connection& connection, std::string_view run, std::string_view key);
// Adds or replaces it. Its episode must be stored.
void put_task(Connection& connection, std::string_view run, const Task& task);

}  // namespace mcpworld
