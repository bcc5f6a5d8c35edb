// How a Json is stored: all nodes in one array with siblings adjacent, all text in one string.
#pragma once

#include <vector>

#include "runtime/base/json.h"

namespace mcpworld {

struct Json::Node {
  struct Range {
    uint32_t start;
    uint32_t size;
  };

  Kind kind;
  Range key;
  union {
    int64_t integer;
    double real;
    Range range;  // of Document::text for a string, of Document::nodes for an array or object
  };
};

struct Json::Document {
  std::vector<Node> nodes;  // the root is the last
  std::string text;

  std::string_view text_at(Node::Range range) const { return {text.data() + range.start, range.size}; }
};

}  // namespace mcpworld
