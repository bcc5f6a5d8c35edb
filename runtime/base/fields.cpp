#include "runtime/base/fields.h"

#include <fmt/format.h>

#include <algorithm>

#include "runtime/base/error.h"
#include "runtime/base/text.h"

namespace mcpworld {
namespace {

std::string with_place(std::string_view place, std::string_view message) {
  return place.empty() ? std::string(message) : fmt::format("{}: {}", place, message);
}

std::string shown(const Json& value) {
  return value.is_array() || value.is_object() ? std::string(value.kind_name()) : printable(value.dump(), 40);
}

}  // namespace

void Diagnostics::error(std::string_view place, std::string_view message) {
  ++error_count;
  if (!full()) errors.push_back(with_place(place, message));
}

void Diagnostics::note(std::string_view place, std::string_view message) {
  if (notes.size() < kMaxListed) notes.push_back(with_place(place, message));
}

std::string Diagnostics::summary() const {
  std::string out = join(errors, "\n");
  if (error_count > errors.size()) out += fmt::format("\nand {} more", error_count - errors.size());
  return out;
}

void Diagnostics::throw_if_errors() const {
  if (error_count > 0) throw InputError(summary());
}

std::string unknown_word(std::string_view what, std::string_view word,
                         std::span<const std::string_view> known) {
  std::string message = fmt::format("unknown {} {}", what, in_quotes(word));
  if (known.empty()) return message + "; none is defined";
  message += fmt::format("; the nearest known one is {}", in_quotes(nearest_word(word, known)));
  if (known.size() > 1 && known.size() <= 8) message += fmt::format(" (all: {})", printable(join(known)));
  return message;
}

std::optional<size_t> read_choice(const Json& value, std::string_view place, std::string_view what,
                                  std::span<const std::string_view> known, Diagnostics& diagnostics) {
  if (!value.is_string()) {
    diagnostics.error(place, fmt::format("is {}; write one of: {}", shown(value), join(known)));
    return std::nullopt;
  }
  const auto found = std::ranges::find(known, lowercase(trim(*value.string())));
  if (found != known.end()) return found - known.begin();
  diagnostics.error(place, diagnostics.full() ? "" : unknown_word(what, *value.string(), known));
  return std::nullopt;
}

Fields::Fields(Json object, std::string place, Diagnostics& diagnostics)
    : object_(std::move(object)), place_(std::move(place)), diagnostics_(diagnostics) {
  if (object_.present() && !object_.is_object()) {
    diagnostics_.error(place_, fmt::format("is {}; write an object, in braces", shown(object_)));
  }
}

std::string Fields::place(std::string_view name) const {
  if (place_.empty() || name.empty()) return place_ + std::string(name);
  return fmt::format("{}.{}", place_, name);
}

std::string Fields::place(std::string_view name, size_t index) const {
  return fmt::format("{}[{}]", place(name), index);
}

Json Fields::any(std::string_view name) {
  known_.push_back(name);
  return object_[name];
}

Json Fields::of_kind(std::string_view name, Json::Kind kind, std::string_view expected) {
  Json value = any(name);
  if (value.kind() == kind) return value;
  if (value.has_value()) error(name, fmt::format("is {}; write {}", shown(value), expected));
  return {};
}

std::optional<bool> Fields::boolean(std::string_view name) {
  return of_kind(name, Json::Kind::boolean, "true or false").boolean();
}

std::optional<int64_t> Fields::integer(std::string_view name, int64_t low, int64_t high) {
  const Json value = any(name);
  const std::optional<int64_t> whole = value.integer();
  if (!value.has_value() || (whole && *whole >= low && *whole <= high)) return whole;
  error(name, fmt::format("is {}; write a whole number from {} to {}", shown(value), low, high));
  return std::nullopt;
}

std::optional<double> Fields::number(std::string_view name, double low, double high) {
  const Json value = any(name);
  const std::optional<double> real = value.number();
  if (!value.has_value() || (real && *real >= low && *real <= high)) return real;
  error(name, fmt::format("is {}; write a number from {} to {}", shown(value), low, high));
  return std::nullopt;
}

std::optional<std::string> Fields::text(std::string_view name, size_t max_bytes) {
  const Json value = of_kind(name, Json::Kind::string, "a string, in double quotes");
  if (!value.present()) return std::nullopt;
  if (value.string()->size() <= max_bytes) return value.text();
  error(name, fmt::format("is {} bytes long; shorten it to {}", value.string()->size(), max_bytes));
  return std::nullopt;
}

std::vector<std::string> Fields::texts(std::string_view name, size_t max_bytes) {
  std::vector<std::string> out;
  const Json items = array(name);
  for (size_t i = 0; i < items.size(); ++i) {
    if (items[i].is_string() && items[i].string()->size() <= max_bytes) {
      out.push_back(items[i].text());
    } else {
      diagnostics_.error(place(name, i), fmt::format("is {}; write a string of at most {} bytes",
                                                     shown(items[i]), max_bytes));
    }
  }
  return out;
}

void Fields::require(std::initializer_list<std::string_view> names) {
  if (!object_.is_object()) return;
  for (const std::string_view name : names) {
    if (!object_[name].has_value()) error("", fmt::format("has no \"{}\"; add it", name));
  }
}

void Fields::finish() {
  if (!object_.is_object()) return;
  std::vector<bool> seen(known_.size());
  size_t unknown = 0;
  for (const Json member : object_) {
    const auto found = std::ranges::find(known_, member.key());
    if (found != known_.end()) {
      if (seen[found - known_.begin()]) error(*found, "is given twice; keep one");
      seen[found - known_.begin()] = true;
    } else if (!diagnostics_.full() && ++unknown <= Diagnostics::kMaxListed) {
      if (std::ranges::any_of(known_,
                              [&](std::string_view name) { return is_slip_for(member.key(), name); })) {
        const std::string_view nearest = nearest_word(member.key(), known_);
        error("", fmt::format("unknown field {}; did you mean \"{}\"?", in_quotes(member.key()), nearest));
      } else {
        diagnostics_.note(place_, fmt::format("unknown field {} is ignored", in_quotes(member.key())));
      }
    }
  }
}

}  // namespace mcpworld
