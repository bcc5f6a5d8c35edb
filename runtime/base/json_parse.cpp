#include <fmt/format.h>

#include <limits>
#include <nlohmann/json.hpp>

#include "runtime/base/error.h"
#include "runtime/base/json_document.h"
#include "runtime/base/text.h"

namespace mcpworld {
namespace {

// The remedy for the slips that hand-written JSON usually has; `at` is the byte that did not parse.
std::string_view remedy_at(std::string_view text, size_t at) {
  const std::string_view rest = text.substr(std::min(at, text.size()));
  if (rest.empty())
    return trim(text).empty() ? "the text is empty" : "the text is cut short, or a bracket is missing";
  if (rest[0] == '/' || rest[0] == '#') return "remove the comment, since JSON has none";
  if (rest[0] == '`') return "remove the Markdown fence around it";
  if (rest[0] == '\'' || rest.starts_with("\xE2\x80")) return "write quotes as straight double ones";
  if ((rest[0] == '}' || rest[0] == ']') && trim(text.substr(0, at)).ends_with(','))
    return "remove the comma before the bracket";
  return "";
}

// Receives nlohmann/json's parse events.
class DocumentBuilder {
 public:
  using Kind = Json::Kind;

  DocumentBuilder(std::string_view text, size_t most_values, Json::Document& document)
      : text_(text), most_values_(most_values), document_(document) {
    unplaced_.reserve(16);
  }

  bool null() { return add({.kind = Kind::null}); }
  bool boolean(bool value) { return add({.kind = Kind::boolean, .integer = value}); }
  bool number_integer(int64_t value) { return add({.kind = Kind::integer, .integer = value}); }
  bool number_unsigned(uint64_t value) {
    if (value <= std::numeric_limits<int64_t>::max()) return number_integer(static_cast<int64_t>(value));
    return add({.kind = Kind::real, .real = static_cast<double>(value)});
  }
  bool number_float(double value, const std::string&) { return add({.kind = Kind::real, .real = value}); }
  bool string(const std::string& value) { return add({.kind = Kind::string, .range = store(value)}); }
  bool binary(const nlohmann::json::binary_t&) { return false; }
  bool key(const std::string& name) {
    key_ = store(name);
    return true;
  }
  bool start_object(size_t) { return open(Kind::object); }
  bool start_array(size_t) { return open(Kind::array); }
  bool end_object() { return close(); }
  bool end_array() { return close(); }

  bool parse_error(size_t bytes_read, const std::string&, const std::exception& error) {
    std::string_view message = error.what();
    message.remove_prefix(message.find("] ") + 2);  // the library's own error number
    if (message.starts_with("parse error ")) message.remove_prefix(12);
    fault_ = "not valid JSON " + printable(message, 240);
    if (const std::string_view remedy = remedy_at(text_, bytes_read - 1); !remedy.empty())
      fault_.append("; ").append(remedy);
    return false;
  }

  const std::string& fault() const { return fault_; }
  void place_root() { document_.nodes.push_back(unplaced_.front()); }

 private:
  Json::Node::Range store(const std::string& text) {
    const auto start = static_cast<uint32_t>(document_.text.size());
    document_.text += text;
    return {start, static_cast<uint32_t>(text.size())};
  }

  bool add(Json::Node node) {
    if (document_.nodes.size() + unplaced_.size() == most_values_) {
      fault_ = fmt::format("the JSON has more than the limit of {} values; send less", most_values_);
      return false;
    }
    node.key = std::exchange(key_, {});
    unplaced_.push_back(node);
    return true;
  }

  bool open(Kind kind) {
    if (depth_ == kMaxJsonDepth) {
      fault_ = fmt::format("the JSON nests deeper than the limit of {} levels; flatten it", kMaxJsonDepth);
      return false;
    }
    if (!add({.kind = kind})) return false;
    first_child_[depth_++] = unplaced_.size();
    return true;
  }

  bool close() {
    const size_t first = first_child_[--depth_];
    unplaced_[first - 1].range = {static_cast<uint32_t>(document_.nodes.size()),
                                  static_cast<uint32_t>(unplaced_.size() - first)};
    document_.nodes.insert(document_.nodes.end(), unplaced_.begin() + first, unplaced_.end());
    unplaced_.resize(first);
    return true;
  }

  std::string_view text_;
  size_t most_values_;
  Json::Document& document_;
  std::vector<Json::Node> unplaced_;  // open containers, each followed by its children so far
  std::array<size_t, kMaxJsonDepth> first_child_;
  int depth_ = 0;
  Json::Node::Range key_{};
  std::string fault_;
};

}  // namespace

Json Json::parse(std::string_view text, size_t most_values) {
  if (const size_t nul = text.find('\0'); nul != std::string_view::npos) {
    throw InputError(fmt::format("not valid JSON: byte {} is NUL; save the text as UTF-8", nul + 1));
  }
  auto document = std::make_shared<Document>();
  document->nodes.reserve(24);
  document->text.reserve(std::min<size_t>(text.size(), 4096));
  DocumentBuilder builder(text, most_values, *document);
  if (!nlohmann::json::sax_parse(text.data(), text.data() + text.size(), &builder)) {
    throw InputError(builder.fault());
  }
  builder.place_root();
  const Node* root = &document->nodes.back();
  return {std::move(document), root};
}

std::optional<Json> Json::try_parse(std::string_view text) {
  try {
    return parse(text);
  } catch (const InputError&) {
    return std::nullopt;
  }
}

}  // namespace mcpworld
