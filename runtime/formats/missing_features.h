// For formats that hold less than a spec: collects what a world has and the format cannot express.
#pragma once

#include <string>
#include <vector>

#include "runtime/world/spec.h"

namespace mcpworld {

class MissingFeatures {
 public:
  // Begins with all that only a spec can hold: several agents, switches, combat, custom actions.
  explicit MissingFeatures(const Spec& spec);

  void add(std::string feature);
  bool empty() const { return features_.empty(); }
  // Throws InputError, naming each, unless there are none.
  void refuse(std::string_view format) const;

  EntityId agent() const { return agent_; }

 private:
  std::vector<std::string> features_;
  EntityId agent_ = kNoEntity;
};

}  // namespace mcpworld
