// A parsed, read-only JSON value. It keeps nlohmann/json, which parses it, out of every other file.
// Looking up what is not there gives an absent value, so lookups chain: request["params"]["name"].
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace mcpworld {

inline constexpr int kMaxJsonDepth = 64;

class Json {
 public:
  enum class Kind : uint8_t { absent, null, boolean, integer, real, string, array, object };

  Json() = default;

  // Skips a byte order mark. Throws InputError, naming the line and column, for text that is not
  // JSON, is not UTF-8 or nests deeper than kMaxJsonDepth; and for more values than `most_values`.
  static Json parse(std::string_view text, size_t most_values = SIZE_MAX);
  static std::optional<Json> try_parse(std::string_view text);

  Kind kind() const;
  bool present() const { return node_ != nullptr; }
  bool has_value() const { return kind() > Kind::null; }
  bool is_object() const { return kind() == Kind::object; }
  bool is_array() const { return kind() == Kind::array; }
  bool is_string() const { return kind() == Kind::string; }

  // Each is empty for a value of another kind. 3.0 counts as an integer. Views last as long as any
  // Json of the same document does.
  std::optional<bool> boolean() const;
  std::optional<int64_t> integer() const;
  std::optional<double> number() const;
  std::optional<std::string_view> string() const;
  std::string text() const { return std::string(string().value_or("")); }

  // Of a repeated key, the last.
  Json operator[](std::string_view key) const;
  Json operator[](size_t index) const;
  size_t size() const;

  // The name under which this value stands in its object.
  std::string_view key() const;

  // Iterates over an array's items or an object's members, in the order written.
  class Iterator {
   public:
    Iterator(const Json* parent, size_t index) : parent_(parent), index_(index) {}
    Json operator*() const { return (*parent_)[index_]; }
    void operator++() { ++index_; }
    bool operator==(const Iterator&) const = default;

   private:
    const Json* parent_;
    size_t index_;
  };
  Iterator begin() const { return {this, 0}; }
  Iterator end() const { return {this, size()}; }

  std::string dump() const;
  // Indented, with each value that fits kept on one line.
  std::string pretty() const;
  // "a string", "an array": for messages.
  std::string_view kind_name() const;

  // Key order does not matter.
  bool operator==(const Json& other) const;

  struct Node;
  struct Document;

 private:
  Json(std::shared_ptr<const Document> document, const Node* node);

  std::shared_ptr<const Document> document_;
  const Node* node_ = nullptr;
};

}  // namespace mcpworld
