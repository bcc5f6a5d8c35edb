#include "runtime/base/text.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <climits>
#include <cstdlib>
#include <tuple>

namespace mcpworld {
namespace {

bool disturbs_terminal(std::string_view character) {
  if (character.size() == 1) return static_cast<unsigned char>(character[0]) < 0x20 || character[0] == 0x7f;
  const auto within = [&](std::string_view low, std::string_view high) {
    return character >= low && character <= high;
  };
  // C1 controls; line and paragraph separators with the direction overrides; direction isolates.
  constexpr char kSeparator[] = {'\xE2', '\x80', '\xA8', 0}, kOverride[] = {'\xE2', '\x80', '\xAE', 0};
  constexpr char kFirstIsolate[] = {'\xE2', '\x81', '\xA6', 0}, kLastIsolate[] = {'\xE2', '\x81', '\xA9', 0};
  return within("\xC2\x80", "\xC2\x9F") || within(kSeparator, kOverride) ||
         within(kFirstIsolate, kLastIsolate);
}

}  // namespace

std::string lowercase(std::string_view text) {
  std::string out(text);
  for (char& c : out) {
    if (c >= 'A' && c <= 'Z') c += 'a' - 'A';
  }
  return out;
}

std::string_view trim(std::string_view text) {
  constexpr std::string_view kSpace = " \t\r\n";
  const size_t first = text.find_first_not_of(kSpace);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(kSpace) + 1 - first);
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (size_t end = 0; end != std::string_view::npos; text.remove_prefix(end + 1)) {
    end = text.find(separator);
    parts.push_back(text.substr(0, end));
  }
  return parts;
}

std::vector<std::string_view> split_lines(std::string_view text) {
  const bool has_line_feeds = text.find('\n') != std::string_view::npos;
  std::vector<std::string_view> lines = split(text, has_line_feeds ? '\n' : '\r');
  if (lines.back().empty()) lines.pop_back();
  for (std::string_view& line : lines) {
    if (line.ends_with('\r')) line.remove_suffix(1);
  }
  return lines;
}

std::optional<int64_t> parse_integer(std::string_view text) {
  int64_t value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return value;
}

size_t utf8_length(std::string_view text) {
  if (text.empty()) return 0;
  const auto byte = [&](size_t i) { return static_cast<unsigned char>(text[i]); };
  const unsigned lead = byte(0);
  if (lead < 0x80) return 1;
  const size_t length = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
  if (lead < 0xC2 || lead > 0xF4 || text.size() < length) return 0;
  // The second byte's range rules out overlong forms, surrogates and values past U+10FFFF.
  const unsigned low = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
  const unsigned high = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
  if (byte(1) < low || byte(1) > high) return 0;
  for (size_t i = 2; i < length; ++i) {
    if ((byte(i) & 0xC0) != 0x80) return 0;
  }
  return length;
}

std::string printable(std::string_view text, size_t max_bytes) {
  const auto plain = [](char c) { return c >= ' ' && c <= '~'; };
  if (text.size() <= max_bytes && std::ranges::all_of(text, plain)) return std::string(text);
  std::string out;
  while (!text.empty()) {
    const size_t length = utf8_length(text);
    const std::string_view character = length > 0 ? text.substr(0, length) : kReplacementCharacter;
    if (out.size() + character.size() > max_bytes) return out + "...";
    out += disturbs_terminal(character) ? " " : character;
    text.remove_prefix(std::max<size_t>(length, 1));
  }
  return out;
}

std::string in_quotes(std::string_view text) { return '"' + printable(text, 64) + '"'; }

// Hyyrö's bit-parallel form of the usual table: a column is kept as the steps between its cells, one
// bit for each letter of `a`. Longer words are compared by their beginnings.
int edit_distance(std::string_view a, std::string_view b) {
  constexpr size_t kLongest = 64;
  a = a.substr(0, kLongest);
  b = b.substr(0, kLongest);
  if (a.empty()) return static_cast<int>(b.size());
  std::array<uint64_t, 256> places{};
  for (size_t i = 0; i < a.size(); ++i) places[static_cast<unsigned char>(a[i])] |= uint64_t{1} << i;
  const uint64_t last = uint64_t{1} << (a.size() - 1);
  uint64_t rises = ~uint64_t{0}, falls = 0, as_diagonal = 0, matched_before = 0;
  int distance = static_cast<int>(a.size());
  for (const unsigned char letter : b) {
    const uint64_t matched = places[letter];
    const uint64_t swapped = ((~as_diagonal & matched) << 1) & matched_before;
    as_diagonal = (((matched & rises) + rises) ^ rises) | matched | falls | swapped;
    const uint64_t grown = falls | ~(as_diagonal | rises);
    const uint64_t shrunk = as_diagonal & rises;
    distance += int{(grown & last) != 0} - int{(shrunk & last) != 0};
    rises = (shrunk << 1) | ~(as_diagonal | (grown << 1) | 1);
    falls = ((grown << 1) | 1) & as_diagonal;
    matched_before = matched;
  }
  return distance;
}

namespace {

// Whether `part` stands in `text` with no letter on either side, as "id" does in "entity_id".
bool has_part(std::string_view text, std::string_view part) {
  const auto is_letter = [&](size_t at) { return at < text.size() && text[at] >= 'a' && text[at] <= 'z'; };
  for (size_t at = 0; !part.empty() && (at = text.find(part, at)) != std::string_view::npos; ++at) {
    if (!is_letter(at - 1) && !is_letter(at + part.size())) return true;
  }
  return false;
}

}  // namespace

std::string_view nearest_word(std::string_view word, std::span<const std::string_view> known) {
  const std::string lower = lowercase(word.substr(0, 64));
  std::string_view best;
  std::tuple best_rank(INT_MAX, 0, ptrdiff_t{0});
  for (const std::string_view candidate : known) {
    const std::string other = lowercase(candidate);
    const int kind = is_slip_for(lower, other) ? 0 : has_part(lower, other) || has_part(other, lower) ? 1 : 2;
    const ptrdiff_t same_start = std::ranges::mismatch(lower, other).in1 - lower.begin();
    if (const std::tuple rank(kind, edit_distance(lower, other), -same_start); rank < best_rank) {
      best = candidate;
      best_rank = rank;
    }
  }
  return best;
}

bool is_slip_for(std::string_view word, std::string_view known) {
  const int allowed = known.size() <= 2 ? 0 : known.size() <= 7 ? 1 : 2;
  return std::abs(std::ssize(word) - std::ssize(known)) <= allowed &&
         edit_distance(lowercase(word), lowercase(known)) <= allowed;
}

}  // namespace mcpworld
