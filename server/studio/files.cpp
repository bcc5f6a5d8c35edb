// Specs and pictures as files.
#include "runtime/base/text.h"
#include "runtime/render/animation.h"
#include "runtime/render/sprites.h"
#include "server/studio/api.h"
#include "server/studio/board.h"
#include "tools/examples.h"

namespace mcpworld::studio {
namespace {

constexpr int kMaxThumbnailSide = 512;

std::string_view example_named(std::string_view name) {
  const std::optional<std::string_view> text = tools::find_example(name);
  if (!text) throw InputError("there is no example called " + in_quotes(name));
  return *text;
}

Response thumbnail_of(const World& world) {
  const PictureOptions options{.tile = tile_pixels(world.bounds, kMaxTilePixels, kMaxThumbnailSide)};
  return {.content_type = "image/png",
          .body = view_png(world, look(world, world.start, kNoEntity), options),
          .headers = {{"Cache-Control", "private, max-age=3600"}}};
}

}  // namespace

Response get_spec(Context& context, const Request& request) {
  if (const std::string_view name = request.parameter("example"); !name.empty()) {
    return {.content_type = "text/plain; charset=utf-8", .body = std::string(example_named(name))};
  }
  const std::string spec = context.timelines.open(request)->record.spec;
  return {.content_type = "application/json", .body = Json::parse(spec).pretty() + '\n'};
}

Response get_picture(Context& context, const Request& request) {
  const std::shared_ptr<Timeline> timeline = context.timelines.open(request);
  const Shot shot(*timeline, request);
  return {.content_type = "image/png", .body = view_png(*timeline->world, shot.view, shot.picture)};
}

Response get_thumbnail(Context& context, const Request& request) {
  const std::string_view name = request.parameter("example");
  if (name.empty()) return thumbnail_of(*context.store.world(request.parameter("world")));
  Reading reading = read_world(example_named(name));
  reading.diagnostics.throw_if_errors();
  return thumbnail_of(World(std::move(reading.spec)));
}

Response get_animation(Context& context, const Request& request) {
  const std::shared_ptr<Timeline> timeline = context.timelines.open(request);
  const World& world = *timeline->world;
  const std::optional<int> agent = agent_parameter(request, world);
  State state = timeline->at(0);
  const auto state_at = [&](int tick) -> const State& {
    if (request.abandoned()) throw Cancelled();
    timeline->advance(state, tick);
    return state;
  };
  const AnimationOptions options{.viewer = agent ? world.agents[*agent] : kNoEntity};
  return {.content_type = "image/gif",
          .body = episode_gif(world, timeline->last_tick() + 1, state_at, options)};
}

}  // namespace mcpworld::studio
