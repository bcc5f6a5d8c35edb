// A program of its own, so that tests/interop/clang.test.sh has little to build.
#include <gtest/gtest.h>

#include "runtime/formats/spec_writer.h"
#include "tests/runtime/generate/worlds.h"

namespace mcpworld::test {
namespace {

// None of these has a length to meet, so the solver has no say in which draw is kept. A change here
// changes what users' seeds give: it needs a new version, and the suites have to be pinned again.
TEST(Layouts, ASeedGivesTheSameWorldEverywhere) {
  std::string ids;
  for (const std::string_view layout : kLayoutNames) {
    std::string specs;
    for (const std::string_view gate : kObstacleNames)
      specs += write_spec(world_of(gated(layout, gate, 2), 7).spec());
    ids += world_id(specs) + " ";
  }
  EXPECT_EQ(ids,
            "1774f3e89d083102 0875a51a1c6cc63f 765b3f9718c3189c 7e96aa6da8f6fcc5 fe51c65228a07886 "
            "2318eac70245bca6 94f25a8e99de1e7e ");
}

}  // namespace
}  // namespace mcpworld::test
