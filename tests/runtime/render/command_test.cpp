// mcp-world render, run as a user would.
#include <gmock/gmock.h>

#include <cstdlib>

#include "runtime/base/file.h"
#include "runtime/render/animation.h"
#include "runtime/render/png.h"
#include "runtime/store/store.h"
#include "runtime/store/worlds.h"
#include "runtime/world/step.h"
#include "tests/support/paths.h"
#include "tests/support/sketch.h"

namespace mcpworld {
namespace {

using testing::HasSubstr;

class RenderCommand : public testing::Test {
 protected:
  // What it writes to standard output, or if it fails, to standard error.
  std::string render(const std::string& arguments) const {
    const std::string line = "cd '" + folder.path() + "' && '" + test::program_path("mcp-world") +
                             "' render --db worlds.db " + arguments + " >out 2>err";
    // NOLINTNEXTLINE(bugprone-command-processor): the shell sets the folder and the redirections
    return read_file(folder.path(std::system(line.c_str()) == 0 ? "out" : "err"));
  }

  test::ScratchFolder folder;
};

TEST_F(RenderCommand, DrawsAnEpisodeAtAnyTickFromAnyViewAndAnimated) {
  const World world = test::example_world("dark_cave");
  const Plan moves = {move_action(Dir::east), move_action(Dir::east)};
  Store store({.path = folder.path("worlds.db")});
  const WorldRecord record = make_world_record(world, moves, false);
  add_world(store, record);
  const std::string handle = store.start_episode(record.id).handle;
  ASSERT_EQ(store.play(store.open(handle), {.actions = moves}).count, 2);

  const auto picture = [&](size_t tick, EntityId viewer, const PictureOptions& options = {}) {
    return view_png(world, look(world, replay(world, {moves.data(), tick}), viewer), options);
  };
  const EntityId agent = world.agents[0];
  EXPECT_TRUE(render(handle + " -o -") == picture(2, kNoEntity));
  EXPECT_TRUE(render(handle + " -o - --tick 1 --agent " + world.entity(agent).id) == picture(1, agent));
  EXPECT_TRUE(render(handle + " -o - --format gif") == plan_gif(world, world.start, moves));
  EXPECT_TRUE(render(record.id + " -o - --plan --tile 8") ==
              picture(0, kNoEntity, {.tile = 8, .plan = moves}));
}

TEST_F(RenderCommand, UsesAPacksArt) {
  const Rgba pink{255, 0, 255, 255};
  write_file(folder.path("adventurer.png"), encode_png(Image(70, 70, pink)));
  EXPECT_THAT(decode_png(render("goal_walk --catalog . -o -")).pixels, testing::Contains(pink));
}

TEST_F(RenderCommand, RefusesWithARemedy) {
  EXPECT_EQ(render("goal_walk"), "picture.png\n");
  EXPECT_THAT(render("goal_walk"), HasSubstr("picture.png exists"));
  EXPECT_THAT(render("goal_walk -o world.json"), HasSubstr("end it in .png or .gif"));
  EXPECT_THAT(render("goal_walk -o - --agent nobody"), HasSubstr("unknown agent"));
  EXPECT_THAT(render("warehouse --plan -o - --budget 1"), HasSubstr("raise --budget"));
  EXPECT_THAT(render("-o -"), HasSubstr("name what to draw"));
}

}  // namespace
}  // namespace mcpworld
