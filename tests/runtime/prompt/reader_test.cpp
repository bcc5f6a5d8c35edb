#include "runtime/generate/prompt/reader.h"

#include <gmock/gmock.h>

#include "runtime/base/embedded.h"
#include "runtime/base/error.h"
#include "runtime/base/file.h"
#include "runtime/base/rng.h"
#include "runtime/base/text.h"
#include "runtime/generate/brief_json.h"
#include "tests/support/paths.h"

namespace mcpworld {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::ThrowsMessage;

Brief brief(std::string_view prompt) { return read_prompt(prompt).brief; }

// "put_in gem box; close box"
std::string steps(std::string_view prompt) {
  std::vector<std::string> lines;
  for (const BriefStep& step : brief(prompt).steps) {
    lines.emplace_back(trim(std::string(name_of(step.verb)) + ' ' + step.thing + ' ' + step.target));
  }
  return join(lines, "; ");
}

// "locked_door door key; bridge water"
std::string gates(std::string_view prompt) {
  std::vector<std::string> lines;
  for (const BriefGate& gate : brief(prompt).gates) {
    lines.emplace_back(
        trim(std::string(name_of(gate.kind)) + ' ' + gate.thing + gate.terrain + ' ' + gate.opener));
  }
  return join(lines, "; ");
}

BriefThing thing(std::string_view prompt, std::string_view name) {
  for (const BriefThing& each : brief(prompt).things) {
    if (each.name == name) return each;
  }
  ADD_FAILURE() << "no " << name << " in " << brief_json(brief(prompt));
  return {};
}

std::vector<std::string> ignored(std::string_view prompt) {
  std::vector<std::string> parts;
  for (const Ignored& each : read_prompt(prompt).ignored) parts.push_back(each.part);
  return parts;
}

TEST(Reader, VerbsTakeObjectsAndPrepositions) {
  EXPECT_EQ(steps("put the gem in the box"), "put_in gem box");
  EXPECT_EQ(steps("set the gem on the table"), "put_on gem table");
  EXPECT_EQ(steps("leave the gem beside the statue"), "put_next_to gem statue");
  EXPECT_EQ(steps("take the gem in the box to the altar"), "put_on gem altar");
  EXPECT_EQ(steps("give the cow an apple"), "put_next_to apple cow");
  EXPECT_EQ(steps("push the crate onto the target"), "push_onto crate target");
  EXPECT_EQ(steps("push the bell"), "toggle bell");
  EXPECT_EQ(steps("take the stairs"), "go_to stairs");
  EXPECT_EQ(steps("put the gem in the box and the coin on the table"), "put_in gem box; put_on coin table");
}

TEST(Reader, VoiceTenseAndSpellingOfTheSameRequestAgree) {
  for (const char* prompt : {"PUT THE GEM IN THE BOX!!", "\xEF\xBB\xBFput the gem\r\nin the box\r\n",
                             "the gem must be placed in the box", "the gem goes in the box",
                             "you win when the gem is in the box", "putting the gem into the box",
                             "could you please put teh gem in the boxx?", "“put” the gem in the box…"}) {
    EXPECT_EQ(brief_json(brief(prompt)), brief_json(brief("put the gem in the box"))) << prompt;
    EXPECT_THAT(ignored(prompt), IsEmpty()) << prompt;
  }
}

TEST(Reader, NounsHaveColoursCountsAndAdjectives) {
  EXPECT_EQ(thing("collect twenty five red coins", "red_coin"),
            (BriefThing{.name = "red_coin", .type = "coin", .color = "red", .count = 25}));
  EXPECT_EQ(thing("a desert with cacti", "cactus").count, kSeveral);
  EXPECT_EQ(steps("find the rusty key, then drop the key in the well"), "put_in rusty_key well");
  EXPECT_EQ(gates("red and blue keys open matching doors"),
            "locked_door red_door red_key; locked_door blue_door blue_key");
  EXPECT_EQ(gates("two locked doors: a red one and a green one"),
            "locked_door red_door; locked_door green_door");
}

TEST(Reader, PronounsMeanWhatTheVerbNeeds) {
  EXPECT_EQ(steps("the gem is near a chest. Put it inside and close the lid"),
            "put_in gem chest; close chest");
  EXPECT_EQ(steps("find a gem and a coin and put them in the box"), "put_in gem box; put_in coin box");
  EXPECT_EQ(gates("the key is in a box; use it on the gate"), "locked_door gate key");
}

TEST(Reader, EventsAreOrderedByMeaning) {
  for (const char* prompt :
       {"ring the bell, then take the gem", "take the gem after ringing the bell",
        "before you take the gem, ring the bell", "take the gem, but first ring the bell",
        "once the bell is rung, take the gem", "you can't take the gem until you ring the bell",
        "1. ring the bell 2. take the gem"}) {
    EXPECT_EQ(steps(prompt), "toggle bell; take gem") << prompt;
    EXPECT_EQ(brief(prompt).objective, Objective::in_order) << prompt;
  }
  EXPECT_EQ(brief("ring the bell and take the gem").objective, Objective::all);
  EXPECT_EQ(brief("take the coin or the gem").objective, Objective::any);
}

TEST(Reader, NegationForbidsOrEndangers) {
  EXPECT_THAT(brief("a cave with no lava or water").without, ElementsAre("lava", "water"));
  EXPECT_THAT(brief("a volcano without lava").terrains, IsEmpty());
  EXPECT_THAT(brief("reach the flag without touching the lava").avoid, ElementsAre("lava"));
  EXPECT_THAT(brief("get the gem, don't step on the spikes").avoid, ElementsAre("spikes"));
  EXPECT_EQ(gates("you cannot open the door without the key"), "locked_door door key");
}

TEST(Reader, PrepositionsPlaceThings) {
  EXPECT_EQ(thing("the key is hidden in a box", "key").inside, "box");
  EXPECT_EQ(thing("a chest that holds a ring", "ring").inside, "chest");
  EXPECT_EQ(thing("inside the crate lies a bomb", "bomb").inside, "crate");
  EXPECT_EQ(thing("a coin on the sand", "coin").terrain, "sand");
  EXPECT_EQ(thing("the key is under the bed", "key").near, "bed");
  EXPECT_EQ(thing("unlock the chest with the silver key", "chest").key, "silver_key");
  EXPECT_THAT(brief("gold guarded by a dragon").avoid, ElementsAre("dragon"));
  EXPECT_EQ(brief("a gem across the river, and a flag").gates.at(0).guards, "gem");
}

TEST(Reader, GatesGetTheirOpeners) {
  EXPECT_EQ(gates("open the door"), "door door");
  EXPECT_EQ(gates("a lever that opens the gate"), "switch_door gate lever");
  EXPECT_EQ(gates("press the button to cross the chasm"), "drawbridge chasm button");
  EXPECT_EQ(gates("cross the lava"), "hazard lava");
  EXPECT_EQ(gates("a river of lava with a bridge"), "bridge lava");
  EXPECT_EQ(gates("a boulder blocks the exit"), "boulder boulder");
  EXPECT_EQ(gates("a locked door. Its key is across the river"), "bridge water; locked_door door key");
}

TEST(Reader, SubjectsAreHeroes) {
  EXPECT_THAT(brief("a frog crosses the river").heroes, ElementsAre("frog"));
  EXPECT_THAT(brief("help a unicorn find the star").heroes, ElementsAre("unicorn"));
  EXPECT_THAT(brief("bring the potion to the wizard").heroes, IsEmpty());
  EXPECT_THAT(brief("a knight and a wizard must reach the portal").heroes, ElementsAre("knight", "wizard"));
  EXPECT_THAT(brief("two robots; one works the lever so the other can cross").heroes,
              ElementsAre("robot", "robot"));
}

TEST(Reader, SettingsAreRead) {
  const Brief maze = brief("a very hard 30 by 20 hedge maze in a castle, at least 80 steps, fog of war");
  EXPECT_EQ(brief_json(maze), brief_json({.theme = "castle",
                                          .layout = Layout::maze,
                                          .terrains = {"hedge"},
                                          .width = 30,
                                          .height = 20,
                                          .difficulty = Difficulty::expert,
                                          .min_steps = 80,
                                          .view_radius = 3}));
  EXPECT_EQ(brief("a dungeon with 12 rooms").rooms, 12);
  EXPECT_GT(brief("a huge cave").width, brief("a small cave").width);
  EXPECT_EQ(brief("a cave with a huge gem").width, std::nullopt);
}

TEST(Reader, SlipsAreMendedButRealWordsAreKept) {
  EXPECT_EQ(steps("colect the mushrom and the swrod"), "take mushroom; take sword");
  EXPECT_EQ(steps("pik up the kee and the baterry"), "take key; take battery");
  for (const std::string noun : {"monkey", "locket", "tablet", "glove", "coffee", "teapot", "beard", "truck",
                                 "climber", "iron", "can", "remote"}) {
    EXPECT_EQ(steps("take the " + noun), "take " + noun);
  }
}

TEST(Reader, WhatCannotBeHonouredIsListed) {
  EXPECT_THAT(ignored("a 3D cave at night: fly to the gem and shoot the bat"),
              ElementsAre("3D", "night", "fly", "shoot"));
  EXPECT_THAT(ignored("take the gem, zzxqv"), ElementsAre("zzxqv"));
  EXPECT_THAT(ignored("a 999x10 cave with 80 coins"), ElementsAre("999x10", "80 coins"));
  EXPECT_EQ(brief("a 999x10 cave").width, kMaxBriefSide);
  EXPECT_THAT(ignored("Hi! Could you please make me a nice level with a gem? Thanks"), IsEmpty());
}

TEST(Reader, NothingIsLostInSilence) {
  EXPECT_THAT(ignored("a tower with three floors and a gem"), ElementsAre("three floors"));
  EXPECT_THAT(ignored("take the coin by the river"), ElementsAre("the river"));
  EXPECT_THAT(ignored("put the sword on the altar to open the gate"), ElementsAre("the gate"));
  EXPECT_THAT(ignored("open the chest, then pick up the atmosphere"), ElementsAre("pick up"));
  EXPECT_THAT(ignored("reach the flag on a frobnicated quux river"), ElementsAre("a frobnicated quux river"));
}

TEST(Reader, NotesAndEllipsesAreOrders) {
  EXPECT_EQ(steps("bone to dog"), "put_next_to bone dog");
  EXPECT_EQ(steps("Objective: key in crate"), "put_in key crate");
  EXPECT_EQ(steps("tidy the room: books on the desk, toys in the box"), "put_on book desk; put_in toy box");
  EXPECT_EQ(steps("I want the star in the box"), "put_in star box");
  EXPECT_EQ(steps("I want a star in a box"), "take star");
  EXPECT_EQ(steps("make sure that the bell is rung and the gem is in the safe"),
            "toggle bell; put_in gem safe");
  EXPECT_EQ(steps("ring the bell and after reach the stairs"), "toggle bell; go_to stairs");
  EXPECT_EQ(steps("carry a ball of yarn until the tent"), "put_next_to ball_of_yarn tent");
  EXPECT_EQ(gates("DoorKey"), "locked_door door key");
  EXPECT_EQ(gates("a lockd door"), "locked_door door");
  EXPECT_EQ(steps("find three coins and bank them in the chest"), "put_in coin chest");
  EXPECT_EQ(steps("get 2 keys: 1 red 1 blue"), "take red_key; take blue_key");
  EXPECT_EQ(thing("unlock the door and escape", "exit").type, "goal");
  EXPECT_EQ(steps("an apple, a banana and a pear go into a basket"),
            "put_in apple basket; put_in banana basket; put_in pear basket");
  EXPECT_EQ(steps("the gem belongs in the crate, the coin on the rock"),
            "put_in gem crate; put_on coin rock");
  EXPECT_EQ(steps("shells to collect and a bucket to put them in"), "put_in shell bucket");
  EXPECT_EQ(steps("grab all the things: coin, gem, star"), "take coin; take gem; take star");
  EXPECT_EQ(gates("open the gate with the lever and the door with the key"),
            "switch_door gate lever; locked_door door key");
}

TEST(Reader, APrepositionMayChangeAVerb) {
  EXPECT_EQ(steps("lock the gold in the safe"), "put_in gold safe; close safe");
  EXPECT_EQ(steps("pull the sword out of the stone"), "take sword");
  EXPECT_EQ(steps("drop the rock down the well"), "put_in rock well");
  EXPECT_EQ(steps("lay the sword before the throne"), "put_next_to sword throne");
  EXPECT_EQ(steps("end up at the exit holding the torch"), "take torch; go_to exit");
  EXPECT_EQ(steps("visit the well, then the tent, then the well"), "go_to well; go_to tent; go_to well");
  EXPECT_EQ(gates("cross the river by the lever and take the gem behind the red door"),
            "drawbridge water lever; door red_door");
}

TEST(Reader, GroupsAreSharedOutAndSingledOut) {
  EXPECT_EQ(thing("four rooms, and each has a gem", "gem").count, 4);
  EXPECT_EQ(thing("put a gem in each of the two chests", "gem").count, 2);
  EXPECT_EQ(thing("three levers; only one opens the door", "lever").count, 3);
  EXPECT_EQ(brief("three levers; only one opens the door").gates.at(0).count, 1);
  EXPECT_EQ(gates("two doors, only one is locked"), "door door; locked_door locked_door");
  EXPECT_EQ(thing("a ring in three nested boxes", "nested_box_2").inside, "nested_box_3");
  EXPECT_EQ(steps("press the red button, not the green button"), "toggle red_button");
  EXPECT_EQ(steps("pull lever A, then lever B"), "toggle lever_a; toggle lever_b");
  EXPECT_EQ(thing("two keys; the second key is in a box", "key_2").inside, "box");
  EXPECT_EQ(thing("deliver pizzas to three houses", "pizza").count, 3);
  EXPECT_EQ(brief("a locked chest, a locked door, two keys").gates.at(0).count, 1);
  EXPECT_THAT(ignored("one key opens all the doors"), ElementsAre("one key"));
}

TEST(Reader, WhatStandsInTheWayBecomesAGate) {
  EXPECT_EQ(gates("a wall of lava separates the agent from the goal"), "hazard lava");
  EXPECT_EQ(gates("reach the castle beyond the moat"), "bridge water");
  EXPECT_EQ(gates("carry the orb across the lava bridge"), "bridge lava");
  EXPECT_EQ(gates("use a key to get into the house"), "locked_door door key");
  EXPECT_EQ(brief("the lever is inside a locked room").gates.at(0).guards, "lever");
  EXPECT_THAT(brief("a corridor full of traps and a gem").avoid, ElementsAre("trap"));
}

TEST(Reader, ASecondActorMakesATeam) {
  for (const char* prompt : {"one agent presses the switch while the other grabs the key",
                             "agent A presses the button, agent B goes through the gate",
                             "one robot opens the gate for the other robot"}) {
    EXPECT_EQ(brief(prompt).heroes.size(), 2U) << prompt;
  }
}

TEST(Reader, UnusablePromptsAreRefusedWithExamples) {
  for (const char* prompt :
       {"", " \n", "asdf qwerty", "what is the capital of France?", "?!", "12345", "你好"}) {
    EXPECT_THAT([&] { read_prompt(prompt); }, ThrowsMessage<InputError>(HasSubstr("grab the key"))) << prompt;
  }
  EXPECT_THAT([] { read_prompt(std::string(kMaxPromptBytes + 1, 'a')); },
              ThrowsMessage<InputError>(HasSubstr("shorten")));
}

// Whatever the prompt, it is refused or its brief is one that could have been written as JSON.
void expect_sound(const std::string& prompt) {
  PromptReading reading;
  try {
    reading = read_prompt(prompt);
  } catch (const InputError&) {
    return;
  }
  Diagnostics faults;
  EXPECT_EQ(read_brief(Json::parse(brief_json(reading.brief)), faults), reading.brief) << prompt;
  EXPECT_NO_THROW(faults.throw_if_errors()) << prompt;
  EXPECT_LE(reading.ignored.size(), kMaxIgnoredParts);
  for (const Ignored& part : reading.ignored) EXPECT_EQ(printable(part.part), part.part);
  EXPECT_EQ(read_prompt(prompt), reading) << prompt;
}

TEST(Reader, WordsOutOfTheirUsualPlaceMeanTheSame) {
  EXPECT_EQ(steps("bring home the gold"), steps("bring the gold home"));
  EXPECT_EQ(steps("a crystal to bring home"), steps("bring the crystal home"));
  EXPECT_EQ(steps("take the bomb and leave it by the sign"), "put_next_to bomb sign");
  EXPECT_EQ(steps("gather two apples in the basket"), "put_in apple basket");
  EXPECT_EQ(steps("first the lever, then the button"), "toggle lever; toggle button");
  EXPECT_EQ(steps("win when both torches are on"), "toggle torch");
  EXPECT_EQ(steps("take the torch off the table and put it in the box"), "put_in torch box");
  EXPECT_EQ(gates("the red key opens the red door, behind it is a gem"), "locked_door red_door red_key");
}

TEST(Reader, ACountGoesForWhatIsPairedWithIt) {
  EXPECT_EQ(thing("push two crates onto the targets", "target").count, 2);
  EXPECT_EQ(thing("deliver pizzas to three houses", "pizza").count, 3);
}

TEST(Reader, ASwitchForAChestWorksAGateBeforeItAndSaysSo) {
  for (const char* prompt : {"a lever opens the chest", "pull the lever to open the chest"}) {
    EXPECT_EQ(gates(prompt), "switch_door gate lever");
    EXPECT_FALSE(thing(prompt, "chest").locked);
    EXPECT_THAT(ignored(prompt), ElementsAre("the chest"));
  }
}

TEST(Reader, AKeyThatIsOnlyMentionedStillHasItsLock) {
  EXPECT_EQ(gates("Escape the dungeon. The key is in a barrel."), "locked_door door key");
  EXPECT_EQ(gates("two rooms joined by a locked door; the key's in the first one"), "locked_door door key");
  EXPECT_EQ(gates("a lever opens the door, and the key unlocks the exit"),
            "switch_door door lever; locked_door gate key");
  EXPECT_EQ(gates("the blue key is in the red box, the red key is in the blue box; open the red door"),
            "locked_door red_door red_key");
  EXPECT_EQ(thing("unlock the door with a key that you find in a box", "key").inside, "box");
  EXPECT_EQ(gates("a ball blocks the door; reach the goal"), "boulder ball; door door");
}

TEST(Reader, AnyWordsOrBytesGiveASoundBrief) {
  const std::string sentences = read_file(test::source_path("tests/runtime/prompt/development.jsonl"));
  const std::vector<std::string_view> pools[] = {split(sentences, ' '),
                                                 split(embedded_file("catalog/words.txt"), ' ')};
  Rng rng(1);
  for (int round = 0; round < 3000; ++round) {
    std::string prompt;
    for (int words = round % 100 == 0 ? 500 : 1 + rng.below(25); words > 0; --words) {
      prompt += rng.pick(pools[rng.below(4) == 0 ? 1 : 0]);
      prompt += rng.below(20) == 0 ? static_cast<char>(rng.below(256)) : ' ';
    }
    expect_sound(prompt);
  }
}

}  // namespace
}  // namespace mcpworld
