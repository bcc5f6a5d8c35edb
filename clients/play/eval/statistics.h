// How sure a success rate is, and a difference between two. All intervals are at 95%.
#pragma once

namespace mcpworld::play {

struct Interval {
  double low = 0;
  double high = 1;
};

// Wilson's score interval, which keeps its width at no wins and at all wins.
Interval wilson_interval(int wins, int trials);

// Two players' results on the same tasks.
struct Paired {
  int both = 0;
  int only_first = 0;
  int only_second = 0;
  int neither = 0;

  void add(bool first_won, bool second_won);
  int pairs() const { return both + only_first + only_second + neither; }
  // The first's success rate less the second's, and Agresti and Min's interval for it.
  double difference() const;
  Interval interval() const;
  // Of McNemar's exact test, two-sided.
  double p_value() const;
};

}  // namespace mcpworld::play
