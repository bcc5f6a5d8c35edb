// Finds what each noun refers to: a new prop, or one met before ("the key", "it", "the lid").
#pragma once

#include <vector>

#include "runtime/generate/prompt/clauses.h"
#include "runtime/generate/prompt/nouns.h"

namespace mcpworld::prompt {

class Cast {
 public:
  explicit Cast(Story& story) : story_(story) {}

  // kNoProp for a noun that names no prop: "you", "very hard", "no lava". `other` is never the answer.
  PropId refer(const Noun& noun, Need need, Link link = Link::none, PropId other = kNoProp);
  // What "it" would mean here.
  PropId recall(Need need, PropId other = kNoProp) const;
  // What "them" would mean here.
  std::vector<PropId> recall_several(PropId other) const;

  void deny(const Noun& noun);
  void make_hero(PropId id);
  bool has_hero() const;

 private:
  bool fits(const Prop& prop, Need need) const;
  PropId single_out(const Noun& noun, Need need);
  PropId refer_to_thing(const Noun& noun, PropId other);
  PropId refer_to_setting(const Noun& noun, Need need);

  PropId mention(PropId id);

  Story& story_;
  std::vector<PropId> recent_;  // the latest last
};

}  // namespace mcpworld::prompt
