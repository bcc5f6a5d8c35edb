#include <fmt/format.h>

#include "runtime/base/error.h"
#include "runtime/base/json_writer.h"
#include "runtime/base/text.h"
#include "runtime/formats/spec/parts.h"

namespace mcpworld {
namespace {

constexpr double kLargestReward = 1e6;

bool is_name(std::string_view text) { return !trim(text).empty() && printable(text) == text; }

}  // namespace

EntityId SpecDraft::entity_named(const Json& value, std::string_view place) {
  if (!value.is_string()) {
    diagnostics.error(place, fmt::format("is {}; write an entity's id, in double quotes", value.kind_name()));
    return kNoEntity;
  }
  if (const auto found = ids.find(*value.string()); found != ids.end()) return found->second;
  std::vector<std::string_view> known;
  if (!diagnostics.full()) {
    for (const auto& [id, index] : ids) known.emplace_back(id);
  }
  diagnostics.error(place, unknown_word("entity", *value.string(), known));
  return kNoEntity;
}

std::optional<Pos> read_pos(const Json& value, std::string_view place, Diagnostics& diagnostics) {
  if (!value.has_value()) return std::nullopt;
  const auto coordinate = [&](size_t index) {
    const std::optional<int64_t> number = value[index].integer();
    return number && *number >= -kFurthestCoordinate && *number <= kFurthestCoordinate ? number
                                                                                       : std::nullopt;
  };
  if (value.is_array() && value.size() == 2 && coordinate(0) && coordinate(1)) {
    return Pos(static_cast<int>(*coordinate(0)), static_cast<int>(*coordinate(1)));
  }
  diagnostics.error(place,
                    fmt::format("is {}; write a cell of the map as [x, y]", printable(value.dump(), 40)));
  return std::nullopt;
}

std::optional<Dir> read_dir(Fields& fields) {
  constexpr std::string_view kNames[] = {"east", "south", "west", "north"};
  if (fields.any("dir").is_string()) return fields.choice<Dir>("dir", kNames);
  const std::optional<int64_t> number = fields.integer("dir", 0, 3);
  return number ? std::optional(static_cast<Dir>(*number)) : std::nullopt;
}

std::optional<Sight> read_view(Fields& fields) {
  const Json value = fields.any("view");
  if (!value.has_value()) return std::nullopt;
  Sight sight;
  Fields view(value.is_string() ? Json() : value, fields.place("view"), fields.diagnostics());
  view.require({"kind"});
  sight.kind = (value.is_string() ? fields.choice<SightKind>("view", kSightNames)
                                  : view.choice<SightKind>("kind", kSightNames))
                   .value_or(SightKind::everything);
  if (sight.kind == SightKind::square)
    sight.extent = static_cast<int>(view.integer("radius", 0, kMaxMapSide).value_or(3));
  if (sight.kind == SightKind::cone)
    sight.extent = static_cast<int>(view.integer("size", 3, kMaxConeSize).value_or(7));
  if (sight.kind == SightKind::cone && sight.extent % 2 == 0)
    view.error("size", "is even; a cone needs a middle column, so write an odd size");
  if (sight.kind == SightKind::square && value["size"].present())
    view.error("size", "a square has a \"radius\" instead");
  if (sight.kind == SightKind::cone && value["radius"].present())
    view.error("radius", "a cone has a \"size\" instead");
  view.finish();
  return sight;
}

Sight read_sight(std::string_view text) {
  text = trim(text);
  JsonWriter json;
  json.begin_object().key("view");
  if (text.starts_with('{')) {
    json.value(Json::parse(text));
  } else {
    const size_t colon = text.find_first_of(":=");
    const std::string kind = lowercase(text.substr(0, colon));
    json.begin_object().field("kind", kind);
    if (colon != std::string_view::npos) {
      const std::optional<int64_t> extent = parse_integer(text.substr(colon + 1));
      if (!extent)
        throw InputError(
            fmt::format("view {}: write cone:SIZE or square:RADIUS with a whole number", in_quotes(text)));
      json.field(kind == "cone" ? "size" : "radius", *extent);
    }
    json.end_object();
  }
  Diagnostics diagnostics;
  Fields fields(Json::parse(json.end_object().str()), "", diagnostics);
  const std::optional<Sight> sight = read_view(fields);
  diagnostics.throw_if_errors();
  return sight.value_or(Sight{});
}

std::optional<Rewards> read_rewards(Fields& fields) {
  const Json value = fields.object("rewards");
  if (!value.present()) return std::nullopt;
  Fields given(value, fields.place("rewards"), fields.diagnostics());
  Rewards rewards;
  rewards.step = given.number("step", -kLargestReward, kLargestReward).value_or(0);
  rewards.win = given.number("win", -kLargestReward, kLargestReward);
  rewards.lose = given.number("lose", -kLargestReward, kLargestReward).value_or(0);
  given.finish();
  return rewards;
}

std::optional<std::string> read_name(Fields& fields, std::string_view name) {
  std::optional<std::string> text = fields.text(name, kMaxNameBytes);
  if (!text || is_name(*text)) return text;
  fields.error(name, "is empty or has control characters; write a plain name");
  return std::nullopt;
}

std::vector<std::string> read_names(Fields& fields, std::string_view name) {
  std::vector<std::string> names = fields.texts(name, kMaxNameBytes);
  if (names.size() > kMaxDeclarations) {
    fields.error(name, fmt::format("has {} names; the limit is {}", names.size(), kMaxDeclarations));
    return {};
  }
  if (std::erase_if(names, [](const std::string& text) { return !is_name(text); }) > 0) {
    fields.error(name, "has a name that is empty or has control characters; write plain names");
  }
  return names;
}

std::string read_prose(Fields& fields, std::string_view name) {
  return printable(fields.text(name, kMaxProseBytes).value_or(""));
}

void refuse_misnomers(Fields& fields, const Json& object, std::span<const Misnomer> misnomers) {
  for (const auto& [name, remedy] : misnomers) {
    if (object[name].has_value() && fields.any(name).boolean() != false)
      fields.error("", fmt::format("unknown field \"{}\"; {}", name, remedy));
  }
}

std::string canonical_color(std::string_view color) {
  const std::string lower = lowercase(trim(color));
  return lower == "gray" ? "grey" : lower;
}

}  // namespace mcpworld
