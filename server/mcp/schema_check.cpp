#include <fmt/format.h>

#include <algorithm>

#include "runtime/base/fields.h"
#include "runtime/base/text.h"
#include "server/mcp/schema.h"

namespace mcpworld::mcp {

// Nearly every call is exact, which `fits` sees without allocating. The rest go through `convert`,
// which rewrites the value or explains what is wrong with it.
class SchemaCheck {
 public:
  using Type = Schema::Type;

  static bool fits(const Schema& schema, const Json& value) {
    if (!fits_outside(schema, value)) return false;
    if (schema.type_ == Type::array) {
      for (const Json item : value) {
        if (!fits(schema.properties_.front().schema, item)) return false;
      }
    } else if (schema.type_ == Type::object) {
      size_t known = 0;
      for (const Property& property : schema.properties_) {
        const Json member = value[property.name];
        if (member.present() ? is_blank(member) || !fits(property.schema, member) : property.required)
          return false;
        known += member.present() ? 1 : 0;
      }
      return known == value.size();
    }
    return true;
  }

  void convert(const Schema& schema, const Json& sent, const std::string& place) {
    Json value = sent;
    if (sent.is_string() && !fits_outside(schema, sent) && schema.type_ != Type::string) {
      value = Json::try_parse(*sent.string()).value_or(sent);
    }
    if (!fits_outside(schema, value)) return diagnostics_.error(place, complaint(schema, sent));
    if (schema.type_ == Type::object) return convert_members(schema, value, place);
    if (schema.type_ != Type::array) return static_cast<void>(out_.value(value));
    out_.begin_array();
    for (size_t i = 0; i < value.size(); ++i) {
      convert(schema.properties_.front().schema, value[i], fmt::format("{}[{}]", place, i));
    }
    out_.end_array();
  }

  Json result() const {
    diagnostics_.throw_if_errors();
    return Json::parse(out_.str());
  }

 private:
  static constexpr size_t kMaxUnknownKeys = 8;

  static bool is_blank(const Json& value) { return !value.has_value() || value.string() == ""; }

  // The value's own type and size, without a look at its members.
  static bool fits_outside(const Schema& schema, const Json& value) {
    const auto within = [&](auto amount) { return amount >= schema.low_ && amount <= schema.high_; };
    switch (schema.type_) {
      case Type::boolean: return value.boolean().has_value();
      case Type::integer: return value.integer() && within(*value.integer());
      case Type::number: return value.number() && within(*value.number());
      case Type::string: return value.is_string() && within(std::ssize(*value.string()));
      case Type::choice:
        return value.is_string() &&
               std::ranges::find(schema.choices_, *value.string()) != schema.choices_.end();
      case Type::array: return value.is_array() && within(static_cast<int64_t>(value.size()));
      case Type::document: return value.is_object() || value.is_string();
      default: return value.is_object();
    }
  }

  static std::string expectation(const Schema& schema) {
    const bool bounded = schema.low_ > -Schema::kMaxExactInteger || schema.high_ < Schema::kMaxExactInteger;
    const std::string range = bounded ? fmt::format(" from {} to {}", schema.low_, schema.high_) : "";
    switch (schema.type_) {
      case Type::boolean: return "true or false";
      case Type::integer: return "a whole number" + range;
      case Type::number: return "a number" + range;
      case Type::string: return "a string";
      case Type::choice: return "one of: " + join(schema.choices_);
      case Type::array: return fmt::format("an array of {} to {} items", schema.low_, schema.high_);
      default: return "an object";
    }
  }

  static std::string complaint(const Schema& schema, const Json& value) {
    if (schema.type_ == Type::string && value.is_string()) {
      return fmt::format("is {} bytes long; shorten it to {}", value.string()->size(), schema.high_);
    }
    const std::string shown = value.is_array()    ? fmt::format("an array of {}", value.size())
                              : value.is_object() ? "an object"
                                                  : printable(value.dump(), 40);
    return fmt::format("is {}; send {}", shown, expectation(schema));
  }

  void convert_members(const Schema& schema, const Json& object, const std::string& place) {
    std::vector<std::string_view> names;
    for (const Property& property : schema.properties_) names.push_back(property.name);
    size_t unknown = 0;
    for (const Json member : object) {
      if (std::ranges::find(names, member.key()) != names.end()) continue;
      diagnostics_.error(place, names.empty()
                                    ? fmt::format("unknown argument {}; send none", in_quotes(member.key()))
                                    : unknown_word("argument", member.key(), names));
      if (++unknown == kMaxUnknownKeys) break;
    }
    out_.begin_object();
    for (const Property& property : schema.properties_) {
      const std::string inner = place.empty() ? property.name : place + "." + property.name;
      if (const Json member = object[property.name]; !is_blank(member)) {
        out_.key(property.name);
        convert(property.schema, member, inner);
      } else if (property.required) {
        diagnostics_.error(inner, "is missing; send " + expectation(property.schema));
      }
    }
    out_.end_object();
  }

  JsonWriter out_;
  Diagnostics diagnostics_;
};

Json Schema::check(const Json& value, std::string_view place) const {
  static const Json empty = Json::parse("{}");
  const Json& given = value.has_value() ? value : empty;
  if (SchemaCheck::fits(*this, given)) return given;
  SchemaCheck check;
  check.convert(*this, given, std::string(place));
  return check.result();
}

}  // namespace mcpworld::mcp
