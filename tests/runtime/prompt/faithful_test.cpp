// From a sentence to a world. The .jsonl files hold model-labelled prompts: each `things` word must name an
// entity, each `tiles` word a tile in use, and each `does` pair an action of the plan.
#include <gtest/gtest.h>

#include <algorithm>

#include "runtime/base/error.h"
#include "runtime/base/file.h"
#include "runtime/base/json.h"
#include "runtime/base/text.h"
#include "runtime/generate/generate.h"
#include "runtime/generate/prompt/reader.h"
#include "tests/support/paths.h"

namespace mcpworld {
namespace {

bool names(const EntitySpec& entity, std::string_view word) {
  return (entity.id + ' ' + entity.type + ' ' + entity.asset + ' ' + entity.color).find(word) !=
         std::string::npos;
}

// What the world lacks; empty if it is faithful.
std::string judge(const Json& labels, const Generated& generated) {
  const Spec& spec = generated.spec();
  std::string lacks;
  for (const Json word : labels["things"]) {
    const auto named = [&](const EntitySpec& entity) { return names(entity, word.text()); };
    if (std::ranges::none_of(spec.entities, named)) lacks += " thing:" + std::string(word.text());
  }
  for (const Json word : labels["tiles"]) {
    const auto named = [&](TileId tile) {
      return spec.legend[tile].name.find(word.text()) != std::string::npos;
    };
    if (std::ranges::none_of(spec.tiles, named)) lacks += " tile:" + std::string(word.text());
  }
  for (const Json pair : labels["does"]) {
    const auto does = [&](const Action& action) {
      return kVerbNames[static_cast<size_t>(action.verb)] == pair[0].text() && action.target != kNoEntity &&
             names(spec.entities[action.target], pair[1].text());
    };
    if (std::ranges::none_of(generated.report.solution.plan, does)) {
      lacks += " " + std::string(pair[0].text()) + ":" + std::string(pair[1].text());
    }
  }
  return lacks;
}

// Prompt i is built with seed i, so that the whole file covers many seeds.
void expect_faithful(const std::string& path, size_t least_percent, size_t repeats = 1) {
  const std::string file = read_file(path);
  std::vector<std::string_view> lines;
  for (const std::string_view line : split_lines(file)) lines.insert(lines.end(), repeats, line);
  std::vector<std::string> faults;
  for (size_t i = 0; i < lines.size(); ++i) {
    const Json labels = Json::parse(lines[i]);
    const std::string prompt(labels["prompt"].text());
    try {
      const std::string lacks = judge(labels, generate(read_prompt(prompt).brief, i));
      if (!lacks.empty()) faults.push_back((prompt + " =>").append(lacks));
    } catch (const InputError& error) {
      faults.push_back(prompt + " => " + error.what());
    }
  }
  ASSERT_GT(lines.size(), 0U);
  EXPECT_LE(faults.size() * 100, lines.size() * (100 - least_percent))
      << faults.size() << " of " << lines.size() << " are not faithful:\n"
      << join(faults, "\n");
}

TEST(Faithful, DevelopmentPrompts) {
  expect_faithful(test::source_path("tests/runtime/prompt/development.jsonl"), 98);
}

TEST(Faithful, HeldOutPrompts) {
  expect_faithful(test::source_path("tests/runtime/prompt/held_out.jsonl"), 92);
}

TEST(Faithful, KnownPrompts) {
  const auto path = test::case_file("prompts.jsonl");
  if (!path) GTEST_SKIP();
  expect_faithful(*path, 100, 100);
}

}  // namespace
}  // namespace mcpworld
