#include "tools/results/schemas.h"

#include "runtime/world/state.h"

namespace mcpworld::tools {
namespace {

using mcp::optional;
using mcp::required;
using mcp::Schema;

Schema cell() { return Schema::array(Schema::integer(), 2, 2); }
Schema words() { return Schema::array(Schema::string()); }
Schema objects() { return Schema::array(Schema::any_object()); }

Properties outcome_properties() {
  return {required("ok", Schema::boolean()),
          optional("reason", Schema::string(), "Why not, and what would work"),
          optional("effect", Schema::string(), "What changed")};
}

Properties standing_properties() {
  return Properties{
             required("pos", cell()),
             optional("dir", Schema::integer(0, 3), "0 east, 1 south, 2 west, 3 north"),
             required("holding", words()),
             optional("pending", Schema::boolean(), "The round waits for others"),
             optional("messages", Schema::array(Schema::object({required("from", Schema::string()),
                                                                required("text", Schema::string()),
                                                                optional("private", Schema::boolean())})))} +
         score_properties();
}

Schema entity() {
  return Schema::object({required("id", Schema::string()), required("type", Schema::string()),
                         required("pos", cell()), required("components", words()),
                         required("flags", Schema::any_object()), optional("color", Schema::string()),
                         optional("inside", Schema::string()), optional("held_by", Schema::string()),
                         optional("locked_by", Schema::string()), optional("controls", objects()),
                         optional("health", Schema::integer()), optional("damage", Schema::integer())});
}

}  // namespace

Properties operator+(Properties first, const Properties& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

Properties score_properties() {
  return {required("tick", Schema::integer()),
          required("status", Schema::choice({kStatusNames.begin(), kStatusNames.end()})),
          required("success", Schema::boolean()),
          required("reward", Schema::number(), "The sum so far"),
          required("round_reward", Schema::number()),
          required("terminated", Schema::boolean()),
          required("truncated", Schema::boolean())};
}

Properties goal_properties() {
  // `args` mixes ids, numbers and nested rules, which a schema that every host accepts cannot say.
  const Schema clauses =
      Schema::array(Schema::object({required("clause", Schema::string()), required("check", Schema::string()),
                                    required("satisfied", Schema::boolean())}));
  return {required("objective", Schema::string()), required("clauses", clauses),
          optional("fail_when", clauses)};
}

Properties action_properties() {
  return outcome_properties() + standing_properties() + Properties{optional("duplicate", Schema::boolean())};
}

Properties act_properties() {
  const Schema deed = Schema::object(Properties{required("tool", Schema::string())} + outcome_properties());
  return action_properties() +
         Properties{required("done", Schema::integer(), "How many ran, a refused one included"),
                    required("results", Schema::array(deed)), optional("observation", Schema::any_object())};
}

Properties observation_properties() {
  const Properties own = {
      required("episode", Schema::string()),
      optional("seats", Schema::any_object(), "Each agent's handle"),
      required("agent", Schema::string(), "Your id"),
      required("max_steps", Schema::integer()),
      required("capacity", Schema::integer()),
      required("movement", Schema::choice({kMovementNames.begin(), kMovementNames.end()})),
      required("grid", Schema::object({required("w", Schema::integer()), required("h", Schema::integer())})),
      required("origin", cell()),
      required("map", words(), "Terrain rows from origin; ? is unseen"),
      required("legend", Schema::any_object()),
      required("entities", Schema::array(entity())),
      required("available", words(), "Actions that work from here"),
      optional("actions", objects(), "For the tool use"),
      optional("counters", Schema::any_object()),
      optional("role", Schema::string()),
      optional("briefing", Schema::string()),
      optional("last_action", Schema::object(outcome_properties()))};
  return own + standing_properties() + goal_properties();
}

}  // namespace mcpworld::tools
