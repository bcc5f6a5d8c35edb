// What each verb means: it turns a clause whose nouns are known into the story's events.
#pragma once

#include <vector>

#include "runtime/generate/prompt/relations.h"

namespace mcpworld::prompt {

struct Deed {
  const Clause* clause = nullptr;
  Act act = Act::other;
  std::vector<PropId> objects;
  std::vector<PropId> targets;  // where it ends: "[to] the altar"
  Link link = Link::none;
  std::vector<PropId> route;  // "across the river"
  std::vector<PropId> means;  // "with the key"
  PropId tool = kNoProp;      // a subject that is not alive: "[the lever] opens the gate"
  bool named_object = false;  // it has one, even if that names no prop
  bool choice = false;        // "the gem or the coin"
  bool needs_tool = false;    // "cannot ... without the key", which forbids nothing
  bool by_bystander = false;
};

class Deeds {
 public:
  Deeds(Story& story, Cast& cast, Relations& relations) : story_(story), cast_(cast), relations_(relations) {}

  void perform(Deed deed);
  void end_sentence() { in_hand_ = kNoProp; }

 private:
  Prop& prop(PropId id) { return story_.props[id]; }
  bool says(std::string_view stem) const { return clause_->verb->word->text.starts_with(stem); }
  void add(std::optional<StepVerb> verb, PropId thing, PropId target = kNoProp, bool vague = false);

  void forbid(const Deed& deed);
  void work_by_tool(const Deed& deed);
  void travel(const Deed& deed);
  void attempt(const Deed& deed);
  void handle(PropId id, const Deed& deed);
  void go_to(PropId id);
  void pass(PropId id);
  void take(PropId id);
  void move(PropId id, const Deed& deed);
  void open(PropId id, const Deed& deed);
  void use(PropId id, const Deed& deed);
  void push(PropId id, const Deed& deed);

  Story& story_;
  Cast& cast_;
  Relations& relations_;
  const Clause* clause_ = nullptr;
  bool alternative_ = false;
  PropId in_hand_ = kNoProp;  // "use [the key] to ...": it opens the next thing in this sentence
};

}  // namespace mcpworld::prompt
