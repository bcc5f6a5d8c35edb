#include "runtime/verify/search/places.h"

namespace mcpworld {

Diamond wanted_cells(const Rule& check, Pos other) {
  const auto clamped = [](int number) { return std::clamp(number, -1, 2 * kMaxMapSide); };
  if (check.check == Check::at) return {{clamped(check.number(1)), clamped(check.number(2))}, 0};
  return {other, check.check == Check::near ? clamped(check.number(2, 1)) : 0};
}

bool is_literal(const Rule& check) {
  return std::ranges::all_of(check.args, [](const Term& term) { return term.kind <= TermKind::amount; });
}

bool has_literal_numbers(const Rule& check) {
  const size_t first = std::min<size_t>(check.check == Check::at ? 1 : 2, check.args.size());
  return std::all_of(check.args.begin() + static_cast<ptrdiff_t>(first), check.args.end(),
                     [](const Term& term) { return term.kind == TermKind::number; });
}

}  // namespace mcpworld
