// Changes an input without breaking its syntax, so that most changes get past the parser: a JSON
// value, a line or a word is dropped, doubled, or replaced by one from the seeds.
#pragma once

#include <map>

#include "runtime/base/json.h"
#include "runtime/base/rng.h"
#include "tests/fuzz/targets/targets.h"

namespace mcpworld::test {

class Mutator {
 public:
  explicit Mutator(const Inputs& seeds);

  std::string mutate(std::string_view input, Rng& rng) const;

 private:
  // JSON values by the key that they stand under. An array's items stand under its key and "[]".
  using Values = std::map<std::string, std::vector<Json>, std::less<>>;
  class Rewrite;

  std::string mutate_pieces(std::string_view input, char separator, Rng& rng) const;

  Values values_;
  std::vector<std::string> lines_;
  std::vector<std::string> words_;
};

}  // namespace mcpworld::test
