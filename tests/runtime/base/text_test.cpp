#include "runtime/base/text.h"

#include <gmock/gmock.h>

#include "runtime/base/digest.h"
#include "runtime/base/rng.h"

namespace mcpworld {
namespace {

TEST(Text, TheNearestWordIsTheOneThatWasMeant) {
  const std::vector<std::string_view> known = {"cat", "crate", "episode", "entity_id", "dead_tree", "gem"};
  EXPECT_EQ(nearest_word("crat", known), "crate");
  EXPECT_EQ(nearest_word("ID", known), "entity_id");
  EXPECT_EQ(nearest_word("assets/objects/gem.png", known), "gem");
  EXPECT_EQ(nearest_word("epsiodes", known), "episode");
}

TEST(Text, PrintableRemovesWhatMovesATerminal) {
  EXPECT_EQ(printable("a\x1b[2Jb\n\xC2\x9B\xC3\xA9"), "a [2Jb  \xC3\xA9");
  EXPECT_EQ(printable("abc\xC3\xA9", 4), "abc...");
}

TEST(Text, LinesLoseTheirEndings) {
  EXPECT_THAT(split_lines("a\r\n\nb\n"), testing::ElementsAre("a", "", "b"));
  EXPECT_THAT(split_lines("a\r\rb\r"), testing::ElementsAre("a", "", "b"));
}

TEST(Text, ASwapIsOneEdit) {
  EXPECT_EQ(edit_distance("crate", "carte"), 1);
  EXPECT_TRUE(is_slip_for("Compnents", "components"));
  EXPECT_FALSE(is_slip_for("z", "x"));
  EXPECT_FALSE(is_slip_for("remarks", "rewards"));
}

TEST(Text, EditDistanceAgreesWithThePlainTable) {
  Rng rng(1);
  for (int round = 0; round < 300; ++round) {
    std::string a(rng.below(65), ' '), b(rng.below(65), ' ');
    for (std::string* word : {&a, &b}) {
      for (char& letter : *word) letter = static_cast<char>(rng.between('a', 'c'));
    }
    std::vector<std::vector<size_t>> table(a.size() + 1, std::vector<size_t>(b.size() + 1));
    for (size_t i = 0; i <= a.size(); ++i) {
      for (size_t j = 0; j <= b.size(); ++j) {
        size_t& cell = table[i][j] = i + j;
        if (i == 0 || j == 0) continue;
        cell = std::min(
            {table[i - 1][j] + 1, table[i][j - 1] + 1, table[i - 1][j - 1] + (a[i - 1] != b[j - 1])});
        if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
          cell = std::min(cell, table[i - 2][j - 2] + 1);
      }
    }
    ASSERT_EQ(edit_distance(a, b), table.back().back()) << a << ' ' << b;
  }
}

TEST(Digest, MatchesKnownValues) {
  EXPECT_THAT(sha256_hex("abc"), testing::StartsWith("ba7816bf8f01cfea"));
  EXPECT_EQ(base64_encode("ab"), "YWI=");
  EXPECT_EQ(base64_decode("YWI="), "ab");
}

}  // namespace
}  // namespace mcpworld
