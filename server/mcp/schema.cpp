#include "server/mcp/schema.h"

namespace mcpworld::mcp {
namespace {

void copy_members(const Json& object, JsonWriter& out, bool is_root) {
  for (const Json member : object) {
    if (member.key() == "additionalProperties" || (is_root && member.key() == "description")) continue;
    if (member.is_object()) {
      copy_members(member, out.begin_object(member.key()), false);
      out.end_object();
    } else {
      out.field(member.key(), member);
    }
  }
}

}  // namespace

Schema::Schema(Type type, int64_t low, int64_t high) : type_(type), low_(low), high_(high) {}

Schema Schema::boolean() { return Schema(Type::boolean); }
Schema Schema::integer(int64_t low, int64_t high) { return Schema(Type::integer, low, high); }
Schema Schema::number(int64_t low, int64_t high) { return Schema(Type::number, low, high); }
Schema Schema::string(size_t max_bytes) { return Schema(Type::string, 0, static_cast<int64_t>(max_bytes)); }
Schema Schema::any_object() { return Schema(Type::any_object); }
Schema Schema::document() { return Schema(Type::document); }

Schema Schema::any_object(const Json& declared) {
  Schema schema(Type::any_object);
  schema.declared_ = declared;
  return schema;
}

Schema Schema::choice(std::vector<std::string> values) {
  Schema schema(Type::choice);
  schema.choices_ = std::move(values);
  return schema;
}

Schema Schema::array(Schema items, size_t min_items, size_t max_items) {
  Schema schema(Type::array, static_cast<int64_t>(min_items), static_cast<int64_t>(max_items));
  schema.properties_.push_back(required("", std::move(items)));
  return schema;
}

Schema Schema::object(std::vector<Property> properties) {
  Schema schema(Type::object);
  schema.properties_ = std::move(properties);
  return schema;
}

Property required(std::string name, Schema schema, std::string description) {
  return {std::move(name), std::move(schema), std::move(description), true};
}

Property optional(std::string name, Schema schema, std::string description) {
  return {std::move(name), std::move(schema), std::move(description), false};
}

std::string Schema::json(Use use) const {
  JsonWriter out;
  write_members(out.begin_object());
  // Some hosts need this key and others refuse it in nested objects, so only the root has it.
  if (use == Use::input && type_ == Type::object) out.field("additionalProperties", false);
  return out.end_object().take();
}

void Schema::write_members(JsonWriter& out) const {
  if (declared_.present()) return copy_members(declared_, out, true);
  switch (type_) {
    case Type::boolean: out.field("type", "boolean"); break;
    case Type::string: out.field("type", "string"); break;
    case Type::choice: out.field("type", "string").key("enum").array(choices_); break;
    case Type::any_object:
    case Type::document: out.field("type", "object"); break;
    case Type::integer:
    case Type::number:
      out.field("type", type_ == Type::integer ? "integer" : "number");
      if (low_ > -kMaxExactInteger) out.field("minimum", low_);
      if (high_ < kMaxExactInteger) out.field("maximum", high_);
      break;
    case Type::array:
      properties_.front().schema.write_members(out.field("type", "array").begin_object("items"));
      out.end_object();
      if (low_ > 0) out.field("minItems", low_);
      if (high_ != kDefaultItems) out.field("maxItems", high_);
      break;
    case Type::object:
      std::vector<std::string_view> needed;
      out.field("type", "object").begin_object("properties");
      for (const Property& property : properties_) {
        property.schema.write_members(out.begin_object(property.name));
        if (!property.description.empty()) out.field("description", property.description);
        out.end_object();
        if (property.required) needed.push_back(property.name);
      }
      out.end_object();
      if (!needed.empty()) out.key("required").array(needed);
  }
}

}  // namespace mcpworld::mcp
