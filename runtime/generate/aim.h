// Steers the draws towards a plan of the wanted length. Difficulty is measured by the verifier, so
// all that the generator can do is make the next world larger or smaller and measure again.
#pragma once

#include <optional>
#include <string>

#include "runtime/generate/brief.h"
#include "runtime/verify/report.h"

namespace mcpworld {

class Aim {
 public:
  explicit Aim(const Brief& brief);

  // For the next draw.
  int scale() const { return scale_; }
  int extra_gates() const { return extra_gates_; }
  bool compact() const { return compact_; }

  // How many steps a plan of this length is short of what is wanted (negative) or past it.
  int miss(int length) const;
  // The same for a plan that may not be the shortest, and so should clear the bound with some to spare.
  int miss_unproved(int length) const;
  // Whether the length is within the brief's own bounds, which are never given up.
  bool allows(int length) const;
  // Whether the verifier's grade is the one asked for, or the brief's bounds rule that one out.
  bool accepts(Grade grade) const;

  void after_no_fit();
  void after_length(int length);
  void after_grade(const Measures& measures);

 private:
  void rescale(int percent);
  void shorten(int percent);

  const Brief& brief_;
  bool graded_ = false;
  int shortest_ = 1;
  int longest_ = 0;
  int scale_ = 100;
  int extra_gates_ = 0;
  bool compact_ = false;
  int short_draws_ = 0;
  int misfits_ = 0;
};

}  // namespace mcpworld
