// Reads typed fields out of a user's JSON and collects every fault, each with its place:
//
//   Fields entity(json, "entities[2]", diagnostics);
//   const int x = entity.integer("x", 0, 511).value_or(0);
//   entity.finish();  // reports the fields that nobody asked for
#pragma once

#include <initializer_list>
#include <span>
#include <string>
#include <vector>

#include "runtime/base/json.h"

namespace mcpworld {

struct Diagnostics {
  // Past this many, further ones are only counted.
  static constexpr size_t kMaxListed = 100;

  std::vector<std::string> errors;  // "place: cause; remedy"
  std::vector<std::string> notes;
  size_t error_count = 0;

  void error(std::string_view place, std::string_view message);
  void note(std::string_view place, std::string_view message);
  bool full() const { return errors.size() >= kMaxListed; }
  // The errors, one to a line.
  std::string summary() const;
  // Throws InputError with the summary if there is any error.
  void throw_if_errors() const;
};

// "unknown colour "rde"; the nearest known one is "red"".
std::string unknown_word(std::string_view what, std::string_view word,
                         std::span<const std::string_view> known);

// The index in `known` of `value`, a string in any letter case; else an error at `place`.
std::optional<size_t> read_choice(const Json& value, std::string_view place, std::string_view what,
                                  std::span<const std::string_view> known, Diagnostics& diagnostics);

// Each getter is empty when the field is missing or null, and, with an error, when it is ill-typed.
class Fields {
 public:
  Fields(Json object, std::string place, Diagnostics& diagnostics);

  Json any(std::string_view name);
  Json array(std::string_view name) { return of_kind(name, Json::Kind::array, "an array"); }
  Json object(std::string_view name) { return of_kind(name, Json::Kind::object, "an object"); }
  std::optional<bool> boolean(std::string_view name);
  std::optional<int64_t> integer(std::string_view name, int64_t low, int64_t high);
  std::optional<double> number(std::string_view name, double low, double high);
  std::optional<std::string> text(std::string_view name, size_t max_bytes);
  std::vector<std::string> texts(std::string_view name, size_t max_bytes);

  // `known` names the values of Enum, in order.
  template <typename Enum>
  std::optional<Enum> choice(std::string_view name, std::span<const std::string_view> known) {
    const Json value = any(name);
    if (!value.has_value()) return std::nullopt;
    const std::optional<size_t> index = read_choice(value, place(name), name, known, diagnostics_);
    return index ? std::optional(static_cast<Enum>(*index)) : std::nullopt;
  }

  void require(std::initializer_list<std::string_view> names);
  // An unknown field that looks like a slip for a known one is an error; any other is noted.
  void finish();

  void error(std::string_view name, std::string_view message) { diagnostics_.error(place(name), message); }
  std::string place(std::string_view name = "") const;
  std::string place(std::string_view name, size_t index) const;
  Diagnostics& diagnostics() const { return diagnostics_; }

 private:
  Json of_kind(std::string_view name, Json::Kind kind, std::string_view expected);

  Json object_;
  std::string place_;
  Diagnostics& diagnostics_;
  std::vector<std::string_view> known_;
};

}  // namespace mcpworld
