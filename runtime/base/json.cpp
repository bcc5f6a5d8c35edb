#include "runtime/base/json.h"

#include <cmath>

#include "runtime/base/json_document.h"
#include "runtime/base/json_writer.h"

namespace mcpworld {
namespace {

constexpr size_t kPrettyWidth = 140;

// Appends `value` on one line; gives up, returning false, once `out` is longer than `limit`.
bool append_inline(const Json& value, std::string& out, size_t limit) {
  if (!value.is_array() && !value.is_object()) {
    out += value.dump();
    return out.size() <= limit;
  }
  out += value.is_array() ? '[' : '{';
  bool first = true;
  for (const Json child : value) {
    if (!std::exchange(first, false)) out += ", ";
    if (value.is_object()) out += json_string(child.key()) + ": ";
    if (!append_inline(child, out, limit)) return false;
  }
  out += value.is_array() ? ']' : '}';
  return true;
}

// A map reads as a picture only with one row to a line.
bool holds_map(const Json& value) { return value.key() == "map" || value["map"].present(); }

void append_pretty(const Json& value, std::string& out, size_t indent) {
  const size_t start = out.size();
  if (value.size() == 0 || !holds_map(value)) {
    if (append_inline(value, out, start + kPrettyWidth) || value.size() == 0) return;
    out.resize(start);
  }
  out += value.is_array() ? '[' : '{';
  bool first = true;
  for (const Json child : value) {
    out += std::exchange(first, false) ? "\n" : ",\n";
    out.append(indent + 2, ' ');
    if (value.is_object()) out += json_string(child.key()) + ": ";
    append_pretty(child, out, indent + 2);
  }
  out += '\n';
  out.append(indent, ' ');
  out += value.is_array() ? ']' : '}';
}

}  // namespace

Json::Json(std::shared_ptr<const Document> document, const Node* node)
    : document_(std::move(document)), node_(node) {}

Json::Kind Json::kind() const { return node_ != nullptr ? node_->kind : Kind::absent; }

std::optional<bool> Json::boolean() const {
  if (kind() != Kind::boolean) return std::nullopt;
  return node_->integer != 0;
}

std::optional<int64_t> Json::integer() const {
  if (kind() == Kind::integer) return node_->integer;
  if (kind() == Kind::real && std::abs(node_->real) < 0x1p53 && std::trunc(node_->real) == node_->real) {
    return static_cast<int64_t>(node_->real);
  }
  return std::nullopt;
}

std::optional<double> Json::number() const {
  if (kind() == Kind::integer) return static_cast<double>(node_->integer);
  if (kind() == Kind::real) return node_->real;
  return std::nullopt;
}

std::optional<std::string_view> Json::string() const {
  if (!is_string()) return std::nullopt;
  return document_->text_at(node_->range);
}

size_t Json::size() const { return is_array() || is_object() ? node_->range.size : 0; }

Json Json::operator[](std::string_view key) const {
  if (!is_object()) return {};
  for (size_t i = node_->range.size; i-- > 0;) {
    const Node& child = document_->nodes[node_->range.start + i];
    if (document_->text_at(child.key) == key) return {document_, &child};
  }
  return {};
}

Json Json::operator[](size_t index) const {
  if (index >= size()) return {};
  return {document_, &document_->nodes[node_->range.start + index]};
}

std::string_view Json::key() const { return present() ? document_->text_at(node_->key) : ""; }

std::string Json::dump() const { return JsonWriter().value(*this).take(); }

std::string Json::pretty() const {
  std::string out;
  append_pretty(*this, out, 0);
  return out;
}

std::string_view Json::kind_name() const {
  constexpr std::string_view kNames[] = {"nothing",  "null",     "a boolean", "an integer",
                                         "a number", "a string", "an array",  "an object"};
  return kNames[static_cast<int>(kind())];
}

bool Json::operator==(const Json& other) const {
  if (integer() && other.integer()) return integer() == other.integer();
  if (kind() != other.kind() || size() != other.size()) return false;
  for (size_t i = 0; i < size(); ++i) {
    const Json child = (*this)[i];
    if (child != (is_object() ? other[child.key()] : other[i])) return false;
  }
  return boolean() == other.boolean() && number() == other.number() && string() == other.string();
}

}  // namespace mcpworld
