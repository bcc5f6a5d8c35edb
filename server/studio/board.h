// What the page's board draws.
#pragma once

#include "runtime/base/json_writer.h"
#include "runtime/render/picture.h"
#include "server/studio/timeline.h"

namespace mcpworld::studio {

// A subject as the request's `tick`, `agent` and `plan` ask to see it, cropped to `x`, `y`, `width` and
// `height` if those are given.
struct Shot {
  Shot(Timeline& timeline, const Request& request);

  int last_tick;
  State state;
  std::optional<int> agent;  // an index of World::agents
  View view;
  PictureOptions picture;
};

// Whether the agent said it or heard it.
inline bool is_party_to(const World& world, const Message& message, int agent) {
  return heard(message, agent) || message.from == world.agents[agent];
}

// The member "board": the map's size, the view's place on it, its picture and what is in it.
void write_board(JsonWriter& out, const World& world, const View& view, PictureOptions picture);

}  // namespace mcpworld::studio
