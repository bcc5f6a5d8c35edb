#include "runtime/base/text.h"

#include <gmock/gmock.h>

#include "runtime/base/digest.h"

namespace mcpworld {
namespace {

TEST(Text, PrintableRemovesWhatMovesATerminal) {
  EXPECT_EQ(printable("a\x1b[2Jb\n\xC2\x9B\xC3\xA9"), "a [2Jb  \xC3\xA9");
  EXPECT_EQ(printable("abc\xC3\xA9", 4), "abc...");
}

TEST(Text, LinesLoseTheirEndings) {
  EXPECT_THAT(split_lines("a\r\n\nb\n"), testing::ElementsAre("a", "", "b"));
}

TEST(Text, ASwapIsOneEdit) {
  EXPECT_EQ(edit_distance("crate", "carte"), 1);
  EXPECT_TRUE(is_slip_for("Compnents", "components"));
  EXPECT_FALSE(is_slip_for("z", "x"));
}

TEST(Digest, MatchesKnownValues) {
  EXPECT_THAT(sha256_hex("abc"), testing::StartsWith("ba7816bf8f01cfea"));
  EXPECT_EQ(base64_encode("ab"), "YWI=");
  EXPECT_EQ(base64_decode("YWI="), "ab");
}

}  // namespace
}  // namespace mcpworld
