#include "tests/fuzz/targets/mutator.h"

#include "runtime/base/json_writer.h"
#include "runtime/base/text.h"

namespace mcpworld::test {
namespace {

constexpr std::string_view kOddValues[] = {"null",
                                           "true",
                                           "false",
                                           "[]",
                                           "{}",
                                           "\"\"",
                                           "0",
                                           "-1",
                                           "64",
                                           "255",
                                           "512",
                                           "32767",
                                           "-32768",
                                           "65536",
                                           "0.5",
                                           "-0.0",
                                           "1e308",
                                           "1000000000",
                                           "-1000000000",
                                           "2147483647",
                                           "9007199254740991",
                                           R"("\u001b[2J\u0000")",
                                           R"("é\n")"};

std::string slot_of(const Json& parent, const std::string& parent_slot, const Json& child) {
  return parent.is_object() ? std::string(child.key()) : parent_slot + "[]";
}

// Returns how many values there are.
template <typename Values>
int collect(const Json& json, const std::string& slot, Values& values) {
  values[slot].push_back(json);
  int count = 1;
  for (const Json child : json) count += collect(child, slot_of(json, slot, child), values);
  return count;
}

}  // namespace

// Writes a document with one of its values changed.
class Mutator::Rewrite {
 public:
  Rewrite(const Json& json, const Values& seen, Rng& rng) : seen_(seen), rng_(rng) {
    before_change_ = rng.below(collect(json, "", own_));
    write(json, "", false);
  }

  std::string take() { return out_.take(); }

 private:
  void write(const Json& json, const std::string& slot, bool is_member) {
    const bool chosen = before_change_-- == 0;
    if (chosen && !slot.empty() && rng_.percent(15)) return;
    if (is_member) out_.key(json.key());
    if (chosen && json.kind() < Json::Kind::array) return write_instead(json, slot);
    if (chosen && rng_.percent(25)) return write_instead(json, slot);
    if (json.kind() < Json::Kind::array) return void(out_.value(json));
    json.is_array() ? out_.begin_array() : out_.begin_object();
    for (const Json child : json) write(child, slot_of(json, slot, child), json.is_object());
    if (chosen) add_child(json, slot);
    json.is_array() ? out_.end_array() : out_.end_object();
  }

  // Another value that stands, here or in a seed, where `json` does.
  Json alike(const Json& json, const std::string& slot) {
    const Values& values = rng_.percent(50) ? own_ : seen_;
    const auto found = values.find(slot);
    return found != values.end() ? rng_.pick(found->second) : json;
  }

  void write_instead(const Json& json, const std::string& slot) {
    const bool is_small = json.integer() && std::abs(*json.number()) < 1e9;
    if (rng_.percent(15)) {
      out_.raw(rng_.pick(kOddValues));
    } else if (json.boolean()) {
      out_.value(!*json.boolean());
    } else if (is_small && rng_.percent(60)) {
      out_.value(*json.integer() + rng_.between(-2, 2));
    } else if (json.is_string() && rng_.percent(30)) {
      out_.value(alike(json, "id"));
    } else {
      out_.value(alike(json, slot));
    }
  }

  void add_child(const Json& json, const std::string& slot) {
    const Json other = alike(json, slot);
    if (other.kind() != json.kind() || other.size() == 0) return;
    const Json child = other[static_cast<size_t>(rng_.below(static_cast<int>(other.size())))];
    if (json.is_array()) out_.value(child);
    if (json.is_object() && !json[child.key()].present()) out_.field(child.key(), child);
  }

  const Values& seen_;
  Values own_;
  Rng& rng_;
  int before_change_ = 0;
  JsonWriter out_;
};

Mutator::Mutator(const Inputs& seeds) {
  for (const std::string& seed : seeds) {
    if (const std::optional<Json> json = Json::try_parse(seed)) {
      collect(*json, "", values_);
      continue;
    }
    for (const std::string_view line : split_lines(seed)) {
      lines_.emplace_back(line);
      if (const std::optional<Json> json = Json::try_parse(line)) collect(*json, "", values_);
      for (const std::string_view word : split(line, ' ')) words_.emplace_back(word);
    }
  }
}

std::string Mutator::mutate(std::string_view input, Rng& rng) const {
  if (const std::optional<Json> json = Json::try_parse(input)) return Rewrite(*json, values_, rng).take();
  return mutate_pieces(input, input.find('\n') != std::string_view::npos ? '\n' : ' ', rng);
}

std::string Mutator::mutate_pieces(std::string_view input, char separator, Rng& rng) const {
  const std::vector<std::string>& seen = separator == '\n' ? lines_ : words_;
  std::vector<std::string_view> pieces = split(input, separator);
  if (seen.empty() || pieces.empty()) return std::string(input);
  const auto at = pieces.begin() + rng.below(static_cast<int>(pieces.size()));
  std::string changed;
  if (separator == '\n' && rng.percent(60)) {
    *at = changed = mutate(*at, rng);
  } else if (rng.percent(25)) {
    pieces.erase(at);
  } else if (rng.percent(40)) {
    *at = rng.pick(seen);
  } else {
    pieces.insert(at, rng.percent(70) ? std::string_view(rng.pick(seen)) : rng.pick(pieces));
  }
  return join(pieces, std::string_view(&separator, 1));
}

}  // namespace mcpworld::test
