#include "server/studio/board.h"

#include <algorithm>

#include "runtime/base/digest.h"
#include "runtime/formats/spec_writer.h"
#include "runtime/render/route.h"
#include "runtime/render/sprites.h"
#include "runtime/render/text.h"

namespace mcpworld::studio {
namespace {

constexpr int kMaxFineCells = 32;

std::optional<Rect> window_parameter(const Request& request) {
  const auto cells = [&](std::string_view name) {
    return static_cast<int>(number_parameter(request, name, kMaxMapSide).value_or(0));
  };
  const Rect window{{cells("x"), cells("y")}, cells("width"), cells("height")};
  return window.area() > 0 ? std::optional(window) : std::nullopt;
}

// The browser enlarges the picture. Twice the sprites' size keeps every pixel of a thing drawn at half size.
int tile_for(const Rect& area) {
  return std::max(area.width, area.height) <= kMaxFineCells ? 2 * kSpriteSide
                                                            : std::min(kSpriteSide, tile_pixels(area));
}

}  // namespace

Shot::Shot(Timeline& timeline, const Request& request)
    : last_tick(timeline.last_tick()),
      state(timeline.at(tick_parameter(request, last_tick))),
      agent(agent_parameter(request, *timeline.world)) {
  look(*timeline.world, state, agent ? timeline.world->agents[*agent] : kNoEntity, view,
       window_parameter(request));
  if (!flag_parameter(request, "plan")) return;
  picture.plan = timeline.plan;
  if (state.tick == 0 && !timeline.seat) lay_crossings(*timeline.world, picture.plan, view);
}

void write_board(JsonWriter& out, const World& world, const View& view, PictureOptions picture) {
  picture.tile = tile_for(view.area);
  out.begin_object("board").field("width", world.bounds.width).field("height", world.bounds.height);
  out.begin_object("area").field("x", view.area.origin.x).field("y", view.area.origin.y);
  out.field("width", view.area.width).field("height", view.area.height).end_object();
  out.field("picture", "data:image/png;base64," + base64_encode(view_png(world, view, picture)));

  out.begin_array("map");
  for (int row = 0; row < view.area.height; ++row)
    out.value(terrain_row(world, view, view.area.origin.y + row));
  out.end_array().begin_object("legend");
  for (const Tile& tile : world.spec.legend) out.field({&tile.symbol, 1}, tile.name);
  out.end_object().begin_array("things");
  for (const SeenEntity& seen : view.entities) {
    out.begin_object().field("id", world.entity(seen.id).id).field("about", describe_seen(world, seen));
    write_pos(out.key("pos"), seen.pos).end_object();
  }
  out.end_array().end_object();
}

}  // namespace mcpworld::studio
