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
            "ed00b0209a73fcb7 77da1edb501abd48 889ef73ae87f2fbc 14574394b17757d0 f938936a993f9119 "
            "cd3af1e3142f9402 8bc4a3672239b3d5 ");
}

}  // namespace
}  // namespace mcpworld::test
