#include "clients/play/eval/suite.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <map>

#include "runtime/base/embedded.h"
#include "runtime/base/error.h"
#include "runtime/base/fields.h"
#include "runtime/base/file.h"
#include "runtime/base/json_writer.h"
#include "runtime/base/log.h"
#include "runtime/base/rng.h"
#include "runtime/base/text.h"
#include "runtime/generate/brief_json.h"
#include "runtime/generate/prompt/reader.h"
#include "runtime/world/limits.h"

namespace mcpworld::play {
namespace {

constexpr std::string_view kFolder = "catalog/suites/";
constexpr std::string_view kExtension = ".json";
constexpr size_t kMaxDescriptionBytes = 2000;
constexpr size_t kMaxPinBytes = 64;

std::string read_label(Fields& fields, std::string_view name, std::string_view otherwise) {
  const std::string text = printable(fields.text(name, kMaxSuiteLabelBytes).value_or(""));
  return std::string(trim(text).empty() ? otherwise : trim(text));
}

void check_brief(const Json& brief, const Fields& fields) {
  Diagnostics own;
  read_brief(brief, own);
  for (const std::string& line : own.errors) {
    const size_t colon = line.find(": ");
    fields.diagnostics().error(fields.place(line.substr(0, colon)), line.substr(colon + 2));
  }
}

void read_source(Fields& fields, Group& group) {
  int given = 0;
  for (const char* kind : {"brief", "prompt", "spec"}) {
    const Json source = fields.any(kind);
    if (!source.has_value()) continue;
    ++given;
    group.kind = kind;
    group.source = source;
  }
  if (given != 1) {
    fields.diagnostics().error(fields.place(), R"(needs exactly one of "brief", "prompt" and "spec")");
  } else if (group.kind == "brief") {
    check_brief(group.source, fields);
  } else if (group.kind == "prompt" && trim(fields.text("prompt", kMaxPromptBytes).value_or("?")).empty()) {
    fields.error("prompt", "is empty; say what the world is about");
  }
}

Group read_group(Fields& fields, Pins pins) {
  Group group{.family = read_label(fields, "family", "tasks")};
  read_source(fields, group);
  const std::optional<Difficulty> difficulty = fields.choice<Difficulty>("difficulty", kDifficultyNames);
  group.difficulty = difficulty ? name_of(*difficulty) : "any";
  group.count = static_cast<int>(fields.integer("count", 1, kMaxSuiteTasks).value_or(1));
  group.seed = fields.integer("seed", 0, static_cast<int64_t>(kMaxSeed) - (group.count - 1)).value_or(0);
  group.step_limit = fields.integer("step_limit", 1, kMaxSteps);
  if (pins == Pins::discard) {
    fields.any("worlds");
  } else {
    for (const std::string& pin : fields.texts("worlds", kMaxPinBytes))
      group.pins.push_back(lowercase(trim(pin)));
  }
  if (!group.pins.empty() && std::ssize(group.pins) != group.count) {
    fields.error("worlds",
                 fmt::format("pins {} worlds, but count is {}; run `mcp-play eval --pin` on this file",
                             group.pins.size(), group.count));
  }
  fields.finish();
  return group;
}

// The same source and seed twice would count one world twice, and narrow every interval unduly.
void check_overlaps(const std::vector<Group>& groups, Diagnostics& diagnostics) {
  std::map<std::string, std::map<int64_t, size_t>> drawn;
  for (size_t index = 0; index < groups.size(); ++index) {
    const Group& group = groups[index];
    if (!group.source.present()) continue;
    std::map<int64_t, size_t>& seeds = drawn[group.difficulty + group.source.dump()];
    for (int i = 0; i < group.count; ++i) {
      const auto [earlier, is_new] = seeds.emplace(group.seed + i, index);
      if (is_new) continue;
      diagnostics.error(fmt::format("groups[{}].seed", index),
                        fmt::format("seed {} repeats a world of groups[{}]; choose other seeds",
                                    group.seed + i, earlier->second));
      break;
    }
  }
}

std::vector<SuiteTask> tasks_of(const std::vector<Group>& groups) {
  std::vector<SuiteTask> tasks;
  std::map<std::string, int> counts;
  for (size_t index = 0; index < groups.size(); ++index) {
    const Group& group = groups[index];
    const std::string stem = group.family + "/" + group.difficulty;
    for (int i = 0; i < group.count; ++i) {
      tasks.push_back({fmt::format("{}/{}", stem, counts[stem]++), index, group.seed + i,
                       group.pins.empty() ? "" : group.pins[i]});
    }
  }
  return tasks;
}

Suite read_document(const Json& document, const std::string& origin, Pins pins) {
  Diagnostics diagnostics;
  Fields fields(document, "", diagnostics);
  fields.require({"groups"});
  Suite suite{.origin = origin, .document = document};
  suite.name = read_label(fields, "name", "custom");
  fields.text("description", kMaxDescriptionBytes);
  const Json groups = fields.array("groups");
  if (groups.is_array() && groups.size() == 0) fields.error("groups", "is empty; add a group of tasks");
  int total = 0;
  for (const Json entry : groups) {
    Fields group(entry, fields.place("groups", suite.groups.size()), diagnostics);
    total += suite.groups.emplace_back(read_group(group, pins)).count;
    if (total <= kMaxSuiteTasks) continue;
    group.error("count", fmt::format("takes the suite past {} tasks; divide it", kMaxSuiteTasks));
    break;
  }
  fields.finish();
  check_overlaps(suite.groups, diagnostics);
  diagnostics.throw_if_errors();
  for (const std::string& note : diagnostics.notes)
    log_warning(printable(fmt::format("{}: {}", origin, note)));
  suite.tasks = tasks_of(suite.groups);
  return suite;
}

}  // namespace

std::vector<std::string_view> built_in_suites() {
  std::vector<std::string_view> names;
  for (const EmbeddedFile& file : embedded_files(kFolder))
    names.push_back(file.path.substr(kFolder.size(), file.path.size() - kFolder.size() - kExtension.size()));
  return names;
}

Suite read_suite(std::string_view text, const std::string& origin, Pins pins) {
  try {
    return read_document(Json::parse(text), origin, pins);
  } catch (const InputError& error) {
    throw InputError(fmt::format("{} is not a valid suite:\n{}", origin, error.what()));
  }
}

Suite load_suite(const std::string& name_or_path) {
  const std::vector<std::string_view> names = built_in_suites();
  if (const std::string name = lowercase(name_or_path); std::ranges::count(names, name) > 0)
    return read_suite(embedded_file(fmt::format("{}{}{}", kFolder, name, kExtension)), name);
  if (std::error_code unreadable; name_or_path != "-" && !std::filesystem::exists(name_or_path, unreadable)) {
    throw InputError(fmt::format("--suite: {} is neither a file nor a built-in suite; those are {}",
                                 in_quotes(name_or_path), join(names)));
  }
  return read_suite(read_text_file(name_or_path), name_or_path);
}

std::string pinned_text(const Suite& suite, const std::vector<std::string>& worlds) {
  JsonWriter out;
  const auto copy_except = [&](const Json& object, std::string_view name) {
    out.begin_object();
    for (const Json field : object) {
      if (field.key() != name) out.field(field.key(), field);
    }
    out.key(name);
  };
  copy_except(suite.document, "groups");
  out.begin_array();
  std::span<const std::string> left = worlds;
  for (size_t index = 0; index < suite.groups.size(); ++index) {
    copy_except(suite.document["groups"][index], "worlds");
    out.array(left.first(suite.groups[index].count)).end_object();
    left = left.subspan(suite.groups[index].count);
  }
  return Json::parse(out.end_array().end_object().str()).pretty() + "\n";
}

}  // namespace mcpworld::play
