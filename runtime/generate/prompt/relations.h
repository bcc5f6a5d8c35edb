// Records what prepositions say of things: "in the box", "behind a door", "guarded by a dragon".
#pragma once

#include <span>
#include <vector>

#include "runtime/generate/prompt/cast.h"

namespace mcpworld::prompt {

class Relations {
 public:
  Relations(Story& story, Cast& cast) : story_(story), cast_(cast) {}

  // Reads parts that only describe. Returns the last nouns that no preposition leads.
  std::vector<PropId> describe(std::span<const Part> parts, Need subject_need);
  // Reads one such part, which is about `subjects` or else the noun before it.
  void describe(const Part& part, const std::vector<PropId>& subjects);
  // The props that a part's nouns name. The next part is about them.
  std::vector<PropId> refer(const Part& part, Need need, PropId other = kNoProp);

  // The last noun read, whatever it names.
  PropId last() const { return last_; }
  void relate(PropId id, Link link, PropId other);
  // `tool` unlocks, opens or lowers `barrier`.
  void set_opener(PropId barrier, PropId tool);
  void avoid(PropId id);
  // "A gem in each chest".
  void give_one_each(PropId id, PropId group);
  // What follows is not about the last things read.
  void change_subject() { anchors_.clear(); }

 private:
  void put_at_end(PropId id);
  PropId equate(PropId subject, PropId predicate);
  void set_on_terrain(PropId id, Link link, PropId terrain);
  void set_guard(PropId guard, PropId guarded);
  void set_quality(const Noun& noun, const std::vector<PropId>& subjects);

  Story& story_;
  Cast& cast_;
  PropId last_ = kNoProp;
  std::vector<PropId> anchors_;  // the last things read
};

}  // namespace mcpworld::prompt
