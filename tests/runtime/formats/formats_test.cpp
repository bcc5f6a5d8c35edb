#include <gmock/gmock.h>

#include "runtime/base/embedded.h"
#include "runtime/base/error.h"
#include "runtime/base/text.h"
#include "runtime/formats/scene.h"
#include "runtime/formats/sokoban.h"
#include "runtime/formats/spec_writer.h"
#include "runtime/world/catalog.h"
#include "tests/support/sketch.h"

namespace mcpworld::test {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::ThrowsMessage;

constexpr const char* kAgent = "{'id': 'agent', 'asset': 'adventurer', 'x': 0, 'y': 0}";
constexpr const char* kRule = "{'check': 'at', 'args': ['agent', 1, 0]}";

Reading read_with(const std::string& other, const std::string& rules = kRule, const std::string& extra = "") {
  return read_world(sketch_text({"...", "..."}, kAgent + (other.empty() ? "" : "," + other), rules, extra));
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
  for (size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size()))
    text.replace(at, from.size(), to);
  return text;
}

TEST(Spec, EveryExampleIsWrittenAndReadBackAsItself) {
  for (const std::string& name : example_names()) {
    const Spec spec = example_world(name).spec;
    EXPECT_TRUE(read_stored_spec(write_spec(spec)) == spec) << name;
    EXPECT_THAT(read_world(write_spec(spec)).diagnostics.notes, IsEmpty()) << name;
  }
}

TEST(Spec, TheIdIgnoresHowTheFileWasSaved) {
  const std::string text(embedded_file("catalog/worlds/drawbridge.json"));
  const std::string id = world_id(write_spec(read_world(text).spec));
  EXPECT_EQ(world_id(write_spec(read_world("\xEF\xBB\xBF\r\n" + replaced(text, "\n", "\r\n\r\n")).spec)), id);
  EXPECT_EQ(world_id(write_spec(read_world(replaced(text, "\"check\": \"on\"", "\"check\": \"ON\"")).spec)),
            id);
  EXPECT_NE(world_id(write_spec(read_world(replaced(text, "\"x\": 2,", "\"x\": 1,")).spec)), id);
}

TEST(Spec, EveryFaultIsListedWithTheNearestKnownWord) {
  const Reading reading = read_with(
      "{'id': 'gem', 'asset': 'gemm', 'components': ['pickabel'], 'x': 1, 'y': 1, 'colour': 'red'}",
      "{'check': 'is_hold', 'args': ['gem']}, {'check': 'on', 'args': ['gen', 'agent']}", "'author': 'me'");
  EXPECT_THAT(
      reading.diagnostics.errors,
      ElementsAre(AllOf(HasSubstr("entities[1] \"gem\""), HasSubstr("\"pickable\"")), HasSubstr("is \"gem\""),
                  HasSubstr("\"color\""), AllOf(HasSubstr("rules[0]"), HasSubstr("\"is_held\"")),
                  AllOf(HasSubstr("rules[1].args[0]"), HasSubstr("\"gem\""))));
  EXPECT_THAT(reading.diagnostics.notes, ElementsAre(HasSubstr("author")));
}

TEST(Spec, MeaninglessEntitiesAreRefused) {
  const std::pair<const char*, const char*> examples[] = {
      {"{'id': 'agent', 'asset': 'gem', 'x': 1, 'y': 1}", "duplicate id"},
      {"{'id': 'box', 'inside': 'box'}", "inside itself"},
      {"{'id': 'gem', 'inside': 'agent'}", "not a container"},
      {"{'id': 'gem', 'x': 1}", "no \"y\""},
      {"{'id': 'gem', 'x': 1.5, 'y': 1}", "whole number"},
      {"{'id': 'lever', 'x': 1, 'y': 1, 'controls': [{'entity': 'agent'}]}", "does not open"},
      {"{'id': 'lever', 'x': 1, 'y': 1, 'controls': [{'cells': [[7, 7]], 'tile': '='}]}", "off the 3x2 map"},
      {"{'id': 'cat', 'x': 1, 'y': 1, 'script': {'kind': 'patrol'}}", "no route"},
      {"{'id': 'door', 'x': 1, 'y': 1, 'locked': true}", "\"locked_by\""},
      {"{'id': 'door', 'x': 1, 'y': 1, 'is_open': true}", "inside \"flags\""},
      {"{'id': 'door', 'x': 1, 'y': 1, 'flags': {'locked': true}}", "write \"is_locked\""},
      {"{'id': 'chest', 'x': 1, 'y': 1, 'contains': ['gem']}", "\"inside\""},
  };
  for (const auto& [entity, fault] : examples)
    EXPECT_THAT(read_with(entity).diagnostics.errors, Contains(HasSubstr(fault)));
  EXPECT_THAT(read_with("", "").diagnostics.errors, ElementsAre(HasSubstr("no objective")));
  EXPECT_THAT(read_with("", "{'check': 'at', 'args': ['$actor', 1, 1]}").diagnostics.errors,
              ElementsAre(HasSubstr("$actor")));
}

TEST(Spec, ARuleThatWouldQuietlyMeanSomethingElseIsPointedAt) {
  const std::string gem = "{'id': 'gem', 'x': 1, 'y': 1, 'flags': {'is_held': false}}";
  const auto findings = [&](const std::string& rule) {
    return read_with(gem, rule, "'counters': [{'name': 'votes', 'per_agent': true}]").diagnostics;
  };
  EXPECT_THAT(findings("{'check': 'is_closed', 'args': ['gem']}").errors,
              ElementsAre(HasSubstr("\"not_open\"")));
  EXPECT_THAT(findings("{'check': 'equals', 'args': ['living.crwe', 0]}").errors,
              ElementsAre(HasSubstr("\"crwe\" is nobody's")));
  EXPECT_THAT(findings("{'check': 'equals', 'args': ['votes.gem', 1]}").errors,
              ElementsAre(HasSubstr("names no agent")));
  const Diagnostics empty = findings("{'check': 'not_open', 'args': ['gem']}");
  EXPECT_THAT(empty.errors, IsEmpty());
  EXPECT_THAT(empty.notes, ElementsAre(HasSubstr("always holds, since gem is not openable")));
}

TEST(Spec, GivenComponentsReplaceTheDefaults) {
  EXPECT_TRUE(read_with("{'id': 'crate', 'x': 1, 'y': 1}").spec.entities[1].has(kContainer));
  EXPECT_EQ(read_with("{'id': 'crate', 'x': 1, 'y': 1, 'components': []}").spec.entities[1].components, 0);
}

TEST(Spec, ShortRowsArePaddedAndAnyCharacterCanBeASymbol) {
  const std::string text = sketch_text({"...", "#"}, kAgent, kRule, "'dimensions': [9, 9]");
  const Reading reading = read_world(replaced(text, "#", "\xE2\x96\x88"));
  EXPECT_THAT(reading.diagnostics.errors, IsEmpty());
  EXPECT_THAT(reading.diagnostics.notes,
              ElementsAre(HasSubstr("shown as"), HasSubstr("padded"), HasSubstr("3x2")));
  EXPECT_EQ(reading.spec.tile_at({2, 1}).name, "wall");
}

TEST(Spec, LimitsHoldJustBelowAndAbove) {
  const auto faults = [](int width, int height, int entities) {
    std::string list = kAgent;
    for (int i = 1; i < entities; ++i)
      list += ",{'id': 'g" + std::to_string(i) + "', 'asset': 'gem', 'x': 1, 'y': 0}";
    return read_world(sketch_text(std::vector(height, std::string(width, '.')), list, kRule))
        .diagnostics.errors;
  };
  EXPECT_THAT(faults(kMaxMapSide, kMaxMapSide, kMaxEntities), IsEmpty());
  EXPECT_THAT(faults(kMaxMapSide + 1, 1, 1), ElementsAre(HasSubstr("limit of 512")));
  EXPECT_THAT(faults(2, kMaxMapSide + 1, 1), ElementsAre(HasSubstr("limit is 512")));
  EXPECT_THAT(faults(2, 2, kMaxEntities + 1), ElementsAre(HasSubstr("limit is 4096")));
}

TEST(Scene, ComesBackAsTheSameWorld) {
  const Spec spec = example_world("boxed_key").spec;
  EXPECT_TRUE(read_world(write_scene(spec)).spec == spec);
  EXPECT_TRUE(as_scene(spec) == spec);
}

TEST(Scene, ASequenceKeepsItsItemAndItsWayToLose) {
  const Spec spec = read_world(replaced(std::string(embedded_file("catalog/worlds/boxed_key.json")),
                                        "\"reach_goal\"", R"("sequence", "color": "Gray", "item": "box")"))
                        .spec;
  EXPECT_THAT(write_spec(spec),
              AllOf(HasSubstr(R"("carrying","args":["grey","box"])"), HasSubstr("fail_when")));
  EXPECT_TRUE(read_world(write_scene(spec)).spec == spec);
}

TEST(Scene, WhatItCannotHoldIsNamed) {
  EXPECT_THAT([] { write_scene(example_world("drawbridge").spec); },
              ThrowsMessage<InputError>(
                  AllOf(HasSubstr("grid movement"), HasSubstr("switches"), HasSubstr("water"))));
  EXPECT_THAT(
      read_world(R"({"grid_size": 5, "agent_spawn": {"pos": [1, 1]}, "objective": {"type": "reach_goal"},
                             "objects": [{"type": "key", "pos": [2, 2], "color": "pink"}]})")
          .diagnostics.errors,
      ElementsAre(HasSubstr("pink"), HasSubstr("needs a goal")));
}

TEST(Scene, ALockSpeltAsInMiniGridsCodeIsNotPassedOver) {
  EXPECT_THAT(
      read_world(
          R"({"grid_size": 5, "agent_spawn": {"pos": [1, 1]}, "objective": {"type": "pickup", "color": "red"},
                             "objects": [{"type": "door", "pos": [2, 2], "color": "red", "is_locked": true}]})")
          .diagnostics.errors,
      ElementsAre(HasSubstr("takes \"locked\"")));
}

TEST(Sokoban, ATitleGoesWithItsLevelWhetherAboveOrBelow) {
  for (const std::string layout :
       {"; one\nL\n; two\nL", "; one\n\nL\n\n; two\n\nL\n", "; Set\n\nL\n; one\n\nL\n; two\n"}) {
    const std::vector<SokobanLevel> levels = split_sokoban(replaced(layout, "L", "#####\n#@$.#\n#####"));
    EXPECT_THAT(levels, ElementsAre(testing::Field(&SokobanLevel::title, "one"),
                                    testing::Field(&SokobanLevel::title, "two")))
        << layout;
  }
}

TEST(Sokoban, CollectionsAreReadAsTheyReallyCome) {
  const std::string text =
      "\xEF\xBB\xBFMy levels\r\n##########\r\n# a comment\r\n\r\n; First\r\n#####\r\n#@$.#\r\n#####\r\n\r\n"
      "--####\r\n###__#\r\n#+$*-#  \r\n#____#\r\n######\r\nTitle: Second\r\nAuthor: nobody\r\n";
  ASSERT_EQ(split_sokoban(text).size(), 2);
  EXPECT_EQ(read_world(text).spec.prompt, "Sokoban: First");
  const Spec second = read_world(text, 1).spec;
  EXPECT_EQ(second.prompt, "Sokoban: Second");
  EXPECT_EQ(write_sokoban(second), "######\n###  #\n#+$* #\n#    #\n######\n");
  EXPECT_THAT([&] { read_world(text, 2); }, ThrowsMessage<InputError>(HasSubstr("from 0 to 1")));
}

TEST(Spec, WhatPeopleWriteThatIsNotJsonIsNamed) {
  for (const auto& slip : {std::pair("```json\n{}\n```", "Markdown fence"),
                           {"// mine\n{}", "comment"},
                           {"{\"a\": [1,\n]}", "comma"},
                           {"{'a': 1}", "quotes"},
                           {"{“a”: 1}", "quotes"},
                           {"{\"a\": [1]", "cut short"}}) {
    EXPECT_THAT([&] { read_world(slip.first); }, ThrowsMessage<InputError>(HasSubstr(slip.second)));
  }
}

TEST(Sokoban, ASlipInARowIsPointedAt) {
  EXPECT_THAT(read_world("########\n#@\u00A0\u00A0\u00A0$.#\n########\n").diagnostics.errors,
              ElementsAre(HasSubstr("line 2, column 3: a no-break space")));
  EXPECT_THAT(read_world("######\n#@$x.#\n######\n").diagnostics.errors,
              ElementsAre(HasSubstr("line 2, column 4")));
  EXPECT_THAT(read_world("######\n# $ .#\n######\n").diagnostics.errors, ElementsAre(HasSubstr("0 players")));
}

TEST(Reference, NamesEveryComponentCheckEffectAndAsset) {
  const std::string page(embedded_file("docs/spec.md"));
  for (const auto& names : {names_in(component_table()), names_in(check_table()), names_in(effect_table()),
                            names_in(catalog().things), names_in(catalog().terrains)}) {
    for (const std::string_view name : names) {
      const std::string code = "`" + std::string(name);
      EXPECT_TRUE(page.find(code + "`") != std::string::npos || page.find(code + "(") != std::string::npos)
          << name;
    }
  }
}

}  // namespace
}  // namespace mcpworld::test
