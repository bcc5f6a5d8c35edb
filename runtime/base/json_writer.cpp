#include "runtime/base/json_writer.h"

#include <fmt/format.h>

#include <array>
#include <charconv>
#include <cmath>

#include "runtime/base/json.h"
#include "runtime/base/text.h"

namespace mcpworld {
namespace {

constexpr std::array<bool, 256> kNeedsNoEscape = [] {
  std::array<bool, 256> table{};
  for (int c = 0x20; c < 0x80; ++c) table[c] = c != '"' && c != '\\';
  return table;
}();

void append_escaped(std::string& out, std::string_view text) {
  out += '"';
  while (true) {
    size_t plain = 0;
    while (plain < text.size() && kNeedsNoEscape[static_cast<unsigned char>(text[plain])]) ++plain;
    out.append(text.data(), plain);
    text.remove_prefix(plain);
    if (text.empty()) break;
    const auto byte = static_cast<unsigned char>(text.front());
    const size_t length = utf8_length(text);
    if (byte == '\n') {
      out += "\\n";
    } else if (byte == '"' || byte == '\\') {
      out += '\\';
      out += text.front();
    } else if (byte < 0x20) {
      out += fmt::format("\\u{:04x}", byte);
    } else {
      out += length > 0 ? text.substr(0, length) : kReplacementCharacter;
    }
    text.remove_prefix(length > 0 ? length : 1);
  }
  out += '"';
}

// Nearly every key and value is short and needs no escape, and then one append does for it all.
// Returns false, with nothing written, for any other.
bool append_short(std::string& out, bool comma, std::string_view text, bool colon) {
  constexpr size_t kShort = 64;
  if (text.size() > kShort) return false;
  char buffer[kShort + 4];
  char* end = buffer;
  if (comma) *end++ = ',';
  *end++ = '"';
  for (const char c : text) {
    if (!kNeedsNoEscape[static_cast<unsigned char>(c)]) return false;
    *end++ = c;
  }
  *end++ = '"';
  if (colon) *end++ = ':';
  out.append(buffer, end - buffer);
  return true;
}

}  // namespace

void JsonWriter::separate() {
  if (after_value_) out_ += ',';
  after_value_ = true;
}

JsonWriter& JsonWriter::open(char bracket) {
  separate();
  out_ += bracket;
  after_value_ = false;
  return *this;
}

JsonWriter& JsonWriter::close(char bracket) {
  out_ += bracket;
  after_value_ = true;
  return *this;
}

JsonWriter& JsonWriter::key(std::string_view name) {
  if (!append_short(out_, after_value_, name, true)) value(name).out_ += ':';
  after_value_ = false;
  return *this;
}

JsonWriter& JsonWriter::value(std::string_view text) {
  if (!append_short(out_, after_value_, text, false)) {
    separate();
    append_escaped(out_, text);
  }
  after_value_ = true;
  return *this;
}

JsonWriter& JsonWriter::raw(std::string_view json) {
  separate();
  out_ += json;
  return *this;
}

JsonWriter& JsonWriter::integer(int64_t number) {
  char digits[24];
  return raw({digits, std::to_chars(digits, digits + sizeof digits, number).ptr});
}

JsonWriter& JsonWriter::value(double number) {
  if (!std::isfinite(number)) return null();
  char digits[32];
  return raw({digits, std::to_chars(digits, digits + sizeof digits, number).ptr});
}

JsonWriter& JsonWriter::value(const Json& json) {
  switch (json.kind()) {
    case Json::Kind::boolean: return value(*json.boolean());
    case Json::Kind::integer: return value(*json.integer());
    case Json::Kind::real: return value(*json.number());
    case Json::Kind::string: return value(*json.string());
    case Json::Kind::array: return array(json);
    case Json::Kind::object:
      begin_object();
      for (const Json member : json) field(member.key(), member);
      return end_object();
    default: return null();
  }
}

std::string json_string(std::string_view text) { return JsonWriter().value(text).take(); }

}  // namespace mcpworld
