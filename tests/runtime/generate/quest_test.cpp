// What a brief's words turn into.
#include <gmock/gmock.h>

#include "runtime/formats/scene.h"
#include "runtime/formats/spec_writer.h"
#include "runtime/world/english.h"
#include "tests/runtime/generate/worlds.h"

namespace mcpworld::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsSupersetOf;

std::string objective(const std::string& json) {
  const Generated made = world_of(json);
  JsonWriter out;
  for (const auto* rules : {&made.spec().rules, &made.spec().fail_when}) {
    for (const Rule& rule : *rules)
      write_rule_members(out.begin_object(), made.spec(), rule), out.end_object();
  }
  std::string text = out.take();
  for (const std::string_view noise : {"{\"check\":", "\"args\":", "\"", "}"}) {
    for (size_t at = 0; (at = text.find(noise, at)) != std::string::npos;) text.erase(at, noise.size());
  }
  return text;
}

TEST(Quest, RulesAreTheStateAtTheEndUnlessAStepIsUndone) {
  EXPECT_EQ(objective("{'steps':[{'verb':'take','thing':'gem'},{'verb':'open','thing':'chest'},"
                      "{'verb':'put_in','thing':'gem','target':'chest'},{'verb':'close','thing':'chest'}]}"),
            "inside,[gem,chest],not_open,[chest]");
  EXPECT_EQ(objective("{'steps':[{'verb':'go_to','thing':'boat'},{'verb':'take','thing':'gem'}]}"),
            "in_order,[on,[agent,boat],is_held,[gem]]");
  EXPECT_EQ(
      objective(
          "{'objective':'any','steps':[{'verb':'go_to','thing':'tree'},{'verb':'take','thing':'gem'}]}"),
      "any,[near,[agent,tree],is_held,[gem]]");
  EXPECT_EQ(objective("{'avoid':['wolf'],'steps':[{'verb':'go_to','thing':'flag'}]}"),
            "on,[agent,flag],on,[agent,wolf]");
}

TEST(Quest, OrderedStepsCannotBeDoneEarly) {
  for (uint64_t seed = 0; seed < 10; ++seed) {
    EXPECT_THAT(
        deeds(world_of("{'objective':'in_order','steps':[{'verb':'toggle','thing':'red_bell'},"
                       "{'verb':'toggle','thing':'blue_bell'},{'verb':'toggle','thing':'green_bell'}]}",
                       seed)),
        ElementsAre("toggle red_bell", "toggle blue_bell", "toggle green_bell"));
  }
}

TEST(Quest, KeysAndLeversAlwaysWorkSomething) {
  const Generated made = world_of(
      "{'steps':[{'verb':'take','thing':'key'},{'verb':'open','thing':'door'},{'verb':'toggle','thing':'"
      "lever'},"
      "{'verb':'go_to','thing':'flag'}]}");
  EXPECT_THAT(deeds(made), ElementsAre("pick key", "toggle door", "toggle lever"));
  EXPECT_EQ(needed_gates(made, Mechanism::lock), 1);
  EXPECT_EQ(needed_gates(made, Mechanism::lever), 1);
}

TEST(Quest, ContainersNestAndLock) {
  const Generated made = world_of(
      "{'things':[{'name':'ruby','inside':'box'},{'name':'box','inside':'chest'},{'name':'chest','key':'gold_"
      "key'}],"
      "'steps':[{'verb':'take','thing':'ruby'}]}");
  EXPECT_THAT(deeds(made), IsSupersetOf({"pick gold_key", "toggle chest", "toggle box", "pick ruby"}));
  EXPECT_EQ(entity(made, "ruby").asset, "gem_red");
}

TEST(Quest, HandsHoldAllThatIsToBeCollected) {
  const Generated made = world_of(
      "{'things':[{'name':'coin','count':3}],'gates':[{'kind':'locked_door'}],'steps':[{'verb':'take','thing'"
      ":'coin'}]}");
  EXPECT_THAT(deeds(made), IsSupersetOf({"pick coin_1", "pick coin_2", "pick coin_3", "pick key"}));
}

TEST(Quest, AnUnknownNounKeepsItsNameAndGetsAnAssetForItsPart) {
  const Generated made =
      world_of("{'heroes':['Zorb'],'steps':[{'verb':'put_in','thing':'Blue Quux!','target':'frob'}]}");
  EXPECT_EQ(entity(made, "blue_quux").type, "quux");
  EXPECT_EQ(entity(made, "blue_quux").color, "blue");
  EXPECT_EQ(entity(made, "frob").asset, "basket");
  EXPECT_TRUE(entity(made, "zorb").is_agent());
}

TEST(Quest, WantedTerrainIsThereAndForbiddenIsNot) {
  for (uint64_t seed = 0; seed < 30; ++seed) {
    const Generated made = world_of(
        "{'theme':'volcano','terrains':['grass','ice','acid'],'without':['lava','crystal'],"
        "'things':[{'name':'gem','terrain':'mud'}]}",
        seed);
    const Spec& spec = made.spec();
    EXPECT_TRUE(uses_tile(spec, "grass") && uses_tile(spec, "ice") && uses_tile(spec, "acid")) << seed;
    EXPECT_FALSE(uses_tile(spec, "lava")) << seed;
    EXPECT_EQ(std::ranges::count(spec.entities, "crystal", &EntitySpec::asset), 0) << seed;
    EXPECT_EQ(spec.tile_at(entity(made, "gem").pos).name, "mud") << seed;
  }
}

TEST(Quest, CooperativeWorldsNeedEveryHero) {
  for (uint64_t seed = 0; seed < 4; ++seed) {
    EXPECT_EQ(needed_gates(world_of("{'heroes':['robot','robot'],'gates':[{'kind':'drawbridge'}]}", seed),
                           Mechanism::agent),
              2);
    EXPECT_EQ(
        needed_gates(world_of("{'heroes':['ann','bob','cy'],'steps':[{'verb':'take','thing':'gem'}]}", seed),
                     Mechanism::agent),
        3);
  }
}

TEST(Quest, FacingWorldsComeBackFromScenesUnchanged) {
  for (const char* json :
       {"{'facing':true,'view_cone':7,'gates':[{'kind':'locked_door','count':2}]}",
        "{'facing':true,'things':[{'name':'key','inside':'box'}],'gates':[{'kind':'locked_door'}]}",
        "{'facing':true,'layout':'maze','terrains':['lava']}", "{'facing':true,'avoid':['lava']}",
        "{'facing':true,'steps':[{'verb':'take','thing':'red_ball'}]}"}) {
    for (uint64_t seed = 0; seed < 5; ++seed) {
      const Spec spec = generate(brief(json), seed, "a mission").spec();
      EXPECT_EQ(write_spec(read_scene(Json::parse(write_scene(spec))).spec), write_spec(spec)) << json;
    }
  }
}

TEST(Quest, WhatIsNotHonouredIsReported) {
  const auto parts = [](const std::string& json) {
    std::vector<std::string> listed;
    for (const Ignored& item : world_of(json).ignored) listed.push_back(item.part);
    return listed;
  };
  EXPECT_THAT(parts("{'theme':'opera','terrains':['custard'],'things':[{'name':'fish','terrain':'water'}]}"),
              ElementsAre("opera", "custard", "fish on water"));
  EXPECT_THAT(parts("{'rooms':2,'gates':[{'kind':'door','count':3}]}"), ElementsAre("2 rooms"));
  EXPECT_THAT(parts("{'difficulty':'easy','min_steps':80}"), ElementsAre("difficulty easy"));
}

TEST(Quest, AFieldThatDoesNotApplyIsReported) {
  const std::pair<const char*, const char*> cases[] = {
      {"{'steps':[{'verb':'take','thing':'gem','target':'box'}]}", "target box"},
      {"{'gates':[{'kind':'door','terrain':'lava'}]}", "terrain lava"},
      {"{'gates':[{'kind':'bridge','terrain':'grass'}]}", "terrain grass"},
      {"{'gates':[{'kind':'boulder','opener':'lever'}]}", "opener lever"},
      {"{'gates':[{'kind':'locked_door'}],'without':['key']}", "without key"},
      {"{'gates':[{'kind':'locked_door','opener':'key'},{'kind':'locked_door','opener':'key'}]}", "key"}};
  for (const auto& [json, part] : cases)
    EXPECT_THAT(world_of(json).ignored, ElementsAre(testing::Field(&Ignored::part, part))) << json;
}

TEST(Quest, WhatIsAvoidedCanStillBeHandledAndThatLoses) {
  EXPECT_EQ(objective("{'avoid':['coin','chest'],'steps':[{'verb':'go_to','thing':'flag'}]}"),
            "on,[agent,flag],on,[agent,coin],is_held,[coin],is_open,[chest]");
}

TEST(Quest, AThingCanStartBesideTheHero) {
  const Generated made = world_of(
      "{'things':[{'name':'tent','near':'agent'}],'gates':[{'kind':'door'}],'steps':[{'verb':'take','thing':'"
      "gem'},{'verb':'go_to','thing':'tent'}]}");
  EXPECT_LE(manhattan(entity(made, "tent").pos, entity(made, "agent").pos), 2);
  EXPECT_THAT(deeds(made), ElementsAre("toggle door", "pick gem"));
}

TEST(Quest, AwkwardBriefsAreBuiltForEverySeed) {
  for (const char* json : {"{'facing':true,'things':[{'name':'key','inside':'box'}],'gates':[{'kind':'locked_"
                           "door','count':3,'opener':'key'}]}",
                           "{'things':[{'name':'gem','near':'spikes'}],'avoid':['spikes'],'steps':[{'verb':'"
                           "take','thing':'gem'}]}",
                           "{'things':[{'name':'gem','near':'key'}],'gates':[{'kind':'locked_door','opener':'"
                           "key','guards':'gem'}]}",
                           "{'heroes':['ann','bob'],'gates':[{'kind':'drawbridge','opener':'button'}],'steps'"
                           ":[{'verb':'put_on','thing':'gem','target':'button'}]}",
                           "{'objective':'in_order','things':[{'name':'chest','locked':true}],'steps':[{'"
                           "verb':'take','thing':'gem'},{'verb':'open','thing':'chest'}]}",
                           "{'without':['lava','acid']}", "{'width':6,'height':6}", "{'max_steps':6}"}) {
    for (uint64_t seed = 0; seed < 10; ++seed) EXPECT_NO_THROW(world_of(json, seed)) << json << " " << seed;
  }
}

TEST(Quest, AnImpossibleBriefIsRefusedWithTheCause) {
  EXPECT_THAT(refusal_of("{'rooms':40,'width':8,'height':8}"), HasSubstr("40 rooms do not fit on 8x8"));
  EXPECT_THAT(refusal_of("{'gates':[{'kind':'door','count':30}],'width':7,'height':7}"),
              HasSubstr("30 gates"));
  EXPECT_THAT(refusal_of("{'gates':[{'kind':'locked_door','opener':'key','guards':'key'}]}"),
              HasSubstr("behind the gate that it opens"));
  EXPECT_THAT(refusal_of("{'things':[{'name':'box','inside':'chest'},{'name':'chest','inside':'box'}]}"),
              HasSubstr("inside itself"));
  EXPECT_THAT(refusal_of("{'things':[{'name':'key','inside':'chest'},{'name':'chest','key':'key'}]}"),
              HasSubstr("locked in the container"));
  EXPECT_THAT(refusal_of("{'terrains':['lava'],'without':['lava']}"), HasSubstr("also asked for"));
  EXPECT_THAT(refusal_of("{'min_steps':9,'max_steps':3}"), HasSubstr("more than max_steps"));
  EXPECT_THAT(refusal_of("{'max_steps':3,'gates':[{'kind':'locked_door','count':2}]}"),
              HasSubstr("max_steps: is 3"));
  EXPECT_THAT(refusal_of("{'min_steps':900,'width':7,'height':7}"), HasSubstr("min_steps: is 900"));
}

TEST(Quest, GenerationCanBeCancelled) {
  const std::atomic<bool> cancelled = true;
  EXPECT_THROW(generate({}, 1, "", CancelToken(cancelled)), Cancelled);
}

}  // namespace
}  // namespace mcpworld::test
