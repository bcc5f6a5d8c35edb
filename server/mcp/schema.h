// The type of a tool's arguments or result. One value gives both the JSON Schema that hosts read and
// the check that calls must pass, and can say only what every known host accepts: one type to a
// property, enums of strings, no references.
//
//   Schema::object({required("direction", Schema::choice({"up", "down"}), "Where to go"),
//                   optional("steps", Schema::integer(1, 9), "How far; 1 by default")})
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/base/json.h"
#include "runtime/base/json_writer.h"

namespace mcpworld::mcp {

struct Property;

class Schema {
 public:
  static constexpr int64_t kMaxExactInteger = (int64_t{1} << 53) - 1;
  static constexpr size_t kDefaultTextBytes = 4096;
  static constexpr size_t kDefaultItems = 4096;

  static Schema boolean();
  static Schema integer(int64_t low = -kMaxExactInteger, int64_t high = kMaxExactInteger);
  static Schema number(int64_t low = -kMaxExactInteger, int64_t high = kMaxExactInteger);
  static Schema string(size_t max_bytes = kDefaultTextBytes);
  static Schema choice(std::vector<std::string> values);
  static Schema array(Schema items, size_t min_items = 0, size_t max_items = kDefaultItems);
  // As arguments it admits no other keys; as a result it leaves them open.
  static Schema object(std::vector<Property> properties);
  // An object whose keys the handler checks. JSON text that holds one is converted.
  static Schema any_object();
  // The same, but shown to hosts as this JSON Schema, less any `additionalProperties`.
  static Schema any_object(const Json& declared);
  // Declared as an object, but a string reaches the handler as it is: for input in several formats.
  static Schema document();

  // Returns `value` in its declared types: an optional null or "" is dropped, and a number, boolean,
  // array or object sent as a string is converted. An absent value counts as {}. Throws InputError
  // listing every fault, each with its place under `place`.
  Json check(const Json& value, std::string_view place = "") const;

  enum class Use : uint8_t { input, output };
  std::string json(Use use) const;

  const std::vector<Property>& properties() const { return properties_; }

 private:
  friend class SchemaCheck;
  enum class Type : uint8_t { boolean, integer, number, string, choice, array, object, any_object, document };

  explicit Schema(Type type, int64_t low = 0, int64_t high = 0);
  void write_members(JsonWriter& out) const;

  Type type_;
  int64_t low_;  // of a number, a string's bytes or an array's items
  int64_t high_;
  Json declared_;
  std::vector<std::string> choices_;
  std::vector<Property> properties_;  // an array has one, for its items
};

struct Property {
  std::string name;
  Schema schema;
  std::string description;
  bool required = false;
};

Property required(std::string name, Schema schema, std::string description = "");
Property optional(std::string name, Schema schema, std::string description = "");

}  // namespace mcpworld::mcp
