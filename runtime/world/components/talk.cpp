#include "runtime/world/components/talk.h"

#include <algorithm>

#include "runtime/base/text.h"
#include "runtime/world/queries.h"

namespace mcpworld {

bool within_earshot(const World& world, const State& state, EntityId speaker, EntityId listener) {
  const Pos pos = position(state, listener);
  if (speaker == listener || pos == kNowhere) return false;
  return !world.spec.earshot || manhattan(position(state, speaker), pos) <= *world.spec.earshot;
}

void apply_say(const World& world, State& state, EntityId actor, const Action& action, const Outcome&) {
  Message message{.from = actor,
                  .text = printable(action.text, kMaxSpeechBytes),
                  .is_private = !action.arguments.empty()};
  for (size_t agent = 0; agent < world.agents.size(); ++agent) {
    const EntityId listener = world.agents[agent];
    const bool addressed =
        !message.is_private ||
        std::ranges::find(action.arguments, listener, &Argument::value) != action.arguments.end();
    if (addressed && state.agents[agent].status == Status::running &&
        within_earshot(world, state, actor, listener)) {
      message.heard_by |= uint64_t{1} << agent;
    }
  }
  state.messages.push_back(std::move(message));
}

}  // namespace mcpworld
