// Actions as tool calls, {"tool": "move", "arguments": {"direction": "up"}}: the form that tools
// receive, plans are printed in and trajectories keep.
//
//   move {direction}  pick, toggle, attack {entity_id}  place {target?, item?}  wait {}
//   say {text, to?: [id]}  use {action, arguments?: {name: value}}
#pragma once

#include <functional>
#include <span>
#include <string>

#include "runtime/base/json.h"
#include "runtime/base/json_writer.h"
#include "runtime/world/world.h"

namespace mcpworld {

// What is written for an entity or a custom action that does not exist.
inline constexpr std::string_view kUnknownName = "(unknown)";

// Throws InputError for a malformed call. An id that is not in the world is not malformed, nor is
// a custom action that is unknown or not for `actor` (kNoEntity: any): the step function refuses those.
Action read_call(const World& world, std::string_view tool, const Json& arguments,
                 EntityId actor = kNoEntity);

// The same where there is no World yet; `find` turns an id, a JSON string, into an entity.
Action read_call(const Spec& spec, const std::function<EntityId(const Json&)>& find, std::string_view tool,
                 const Json& arguments);

// The arguments object. read_call() turns it back into an action with the same effect.
void write_arguments(JsonWriter& out, const Spec& spec, const Action& action);
// The members "tool" and "arguments", into an object that the caller has begun.
void write_call_members(JsonWriter& out, const Spec& spec, const Action& action);

// An array of calls. With several agents each call also has "round" and "agent".
void write_plan(JsonWriter& out, const World& world, std::span<const Action> plan);
Plan read_plan(const World& world, const Json& calls);

// `move up`, `place gem on crate`, `say "hello"`
std::string describe(const Spec& spec, const Action& action);

}  // namespace mcpworld
