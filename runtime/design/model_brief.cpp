#include "runtime/design/model_brief.h"

#include "runtime/base/json_writer.h"
#include "runtime/base/text.h"
#include "runtime/design/instructions.h"
#include "runtime/design/repair.h"
#include "runtime/generate/brief_json.h"

namespace mcpworld {
namespace {

constexpr size_t kMaxIgnoredBytes = 300;

// The model lists what it had to leave out beside the brief's own fields.
Json split_off_ignored(const Json& answer, std::vector<Ignored>& ignored) {
  for (const Json& item : answer["ignored"]) {
    const std::string part = item.is_string() ? item.text() : item["part"].text();
    if (part.empty() || ignored.size() >= kMaxBriefItems) continue;
    const std::string_view why = item["why"].string().value_or("a brief cannot express it");
    ignored.push_back({printable(part, kMaxIgnoredBytes), printable(why, kMaxIgnoredBytes)});
  }
  if (answer["brief"].is_object()) return answer["brief"];
  JsonWriter rest;
  rest.begin_object();
  for (const Json& member : answer) {
    if (member.key() != "ignored") rest.field(member.key(), member);
  }
  return Json::parse(rest.end_object().str());
}

}  // namespace

void ask_for_brief(const llm::Model& model, int max_attempts, Outline& outline, const DesignWatcher& watch,
                   CancelToken cancel) {
  const DesignRequest& request = outline.request;
  const auto judge = [&](const Json& answer) -> std::vector<std::string> {
    try {
      std::vector<Ignored> ignored;
      Brief brief = read_brief(split_off_ignored(answer, ignored), ignored);
      if (brief == Brief()) return {"the object sets none of a brief's fields"};
      brief = with_options(std::move(brief), request.options);
      generate(brief, request.seed, request.prompt, cancel);  // only the layout knows whether it fits
      outline.brief = std::move(brief);
      outline.ignored = std::move(ignored);
      return {};
    } catch (const InputError& error) {
      const std::vector<std::string_view> lines = split_lines(error.what());
      return {lines.begin(), lines.end()};
    }
  };
  std::string asked = request.prompt;
  if (const Brief fixed = with_options({}, request.options); fixed != Brief()) {
    asked += "\n\nThese fields are already decided: " + brief_json(fixed);
  }
  ask_until_accepted(model, {DesignStage::brief, max_attempts, brief_instructions(), asked, judge},
                     outline.log, watch, cancel);
}

}  // namespace mcpworld
