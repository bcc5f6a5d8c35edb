#include "runtime/render/text.h"

#include <gmock/gmock.h>

#include "tests/support/sketch.h"

namespace mcpworld {
namespace {

TEST(DrawText, SaysThatASwitchIsLocked) {
  const World world = test::sketch({"..."},
                                   "{'id':'agent','asset':'adventurer','x':0,'y':0},{'id':'key','x':1,'y':0},"
                                   "{'id':'lever','x':2,'y':0,'locked_by':'key'}",
                                   "{'check':'is_toggled','args':['lever']}");
  EXPECT_THAT(draw_text(world, look(world, world.start, kNoEntity)),
              testing::HasSubstr("lever (2,0) switched off, locked"));
}

}  // namespace
}  // namespace mcpworld
