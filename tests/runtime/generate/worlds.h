// Generating from a brief written in a test, and asking about the result.
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <string>
#include <vector>

#include "runtime/base/error.h"
#include "runtime/formats/calls.h"
#include "runtime/generate/brief_json.h"
#include "runtime/generate/generate.h"

namespace mcpworld::test {

// Single quotes stand for double ones.
inline Brief brief(std::string json) {
  std::ranges::replace(json, '\'', '"');
  std::vector<Ignored> ignored;
  return read_brief(Json::parse(json), ignored);
}

inline Generated world_of(const std::string& json, uint64_t seed = 1) { return generate(brief(json), seed); }

inline std::string gated(std::string_view layout, std::string_view gate, int count = 1) {
  return fmt::format("{{'layout':'{}','gates':[{{'kind':'{}','count':{}}}]}}", layout, gate, count);
}

inline std::string refusal_of(const std::string& json) {
  try {
    world_of(json);
  } catch (const InputError& error) {
    return error.what();
  }
  return "";
}

// The plan without its moves and waits: "pick key".
inline std::vector<std::string> deeds(const Generated& made) {
  std::vector<std::string> said;
  for (const Action& action : made.report.solution.plan) {
    if (action.verb != Verb::move && action.verb != Verb::wait) said.push_back(describe(made.spec(), action));
  }
  return said;
}

inline const EntitySpec& entity(const Generated& made, std::string_view id) {
  return made.spec().entities.at(made.report.world->find(id));
}

inline bool uses_tile(const Spec& spec, std::string_view name) {
  return std::ranges::any_of(spec.tiles, [&](TileId tile) { return spec.legend[tile].name == name; });
}

inline int needed_gates(const Generated& made, Mechanism kind) {
  return static_cast<int>(std::ranges::count_if(
      made.report.gates, [&](const Gate& gate) { return gate.kind == kind && gate.needed == Verdict::yes; }));
}

}  // namespace mcpworld::test
