// An episode that tests drive with short commands such as "pick gem".
#pragma once

#include <algorithm>
#include <string>

#include "runtime/base/text.h"
#include "runtime/formats/calls.h"
#include "runtime/world/advice.h"
#include "runtime/world/queries.h"
#include "runtime/world/step.h"
#include "tests/support/sketch.h"

namespace mcpworld::test {

struct Game {
  explicit Game(World made) : world(std::move(made)), state(world.start) {}

  // "right", "place crate", "say WORDS", or "use NAME" with its arguments as JSON after it.
  Action action(std::string_view command) const {
    const size_t gap = std::min(command.find(' '), command.size());
    const std::string_view word = command.substr(0, gap);
    const std::string_view rest = trim(command.substr(gap));
    JsonWriter arguments;
    arguments.begin_object();
    if (word == "use") {
      const size_t brace = rest.find('{');
      arguments.field("action", trim(rest.substr(0, brace)));
      if (brace != std::string_view::npos) arguments.key("arguments").raw(rest.substr(brace));
    }
    for (const char* name : {"entity_id", "target", "text"}) arguments.field(name, rest);
    const bool is_move = std::ranges::find(kMoveNames, word) != kMoveNames.end();
    return read_call(world, is_move ? "move" : word,
                     Json::parse(arguments.field("direction", word).end_object().str()));
  }

  // Commands of a one-agent world, separated by commas; the last one's refusal.
  Refusal play(std::string_view commands) {
    for (const std::string_view command : split(commands, ',')) step(world, state, action(trim(command)));
    return state.agents[0].last.refusal;
  }

  // One round; agents past the end of the list wait.
  void round(const std::vector<std::string_view>& commands) {
    Plan choices(world.agents.size());
    for (size_t agent = 0; agent < commands.size(); ++agent) choices[agent] = action(commands[agent]);
    play_round(world, state, choices);
  }

  Pos at(std::string_view id) const { return position(state, world.find(id)); }
  const EntityState& operator[](std::string_view id) const { return state.entities[world.find(id)]; }
  std::string reason(int agent = 0) const {
    return explain_refusal(world, state, agent, state.agents[agent].last);
  }

  World world;
  State state;
};

}  // namespace mcpworld::test
