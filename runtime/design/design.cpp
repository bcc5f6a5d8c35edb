#include "runtime/design/design.h"

#include <fmt/format.h>

#include "runtime/base/text.h"
#include "runtime/design/drawing.h"
#include "runtime/design/model_brief.h"
#include "runtime/generate/prompt/reader.h"

namespace mcpworld {
namespace {

void read_offline(Outline& outline) {
  auto [brief, ignored] = read_prompt(outline.request.prompt);
  outline.brief = with_options(std::move(brief), outline.request.options);
  outline.ignored.insert(outline.ignored.end(), ignored.begin(), ignored.end());
}

void note_fallback(const std::string& part, const std::string& why, DesignLog& log,
                   std::vector<Ignored>& ignored) {
  log.fallback += log.fallback.empty() ? why : "; " + why;
  ignored.push_back({part, why});
}

}  // namespace

void declare_design_options(Command& command, DesignOptions& options) {
  llm::declare_model_options(command, options.model);
  command.flag("--draw", options.draw, "Have the model draw the whole map, not only write the brief");
}

std::vector<std::string> design_arguments(const DesignOptions& options) {
  std::vector<std::string> arguments = llm::model_arguments(options.model);
  if (options.draw) arguments.emplace_back("--draw");
  return arguments;
}

Designer::Designer(const DesignOptions& options) : Designer(llm::open_model(options.model), options.draw) {}

Designer::Designer(std::shared_ptr<const llm::Model> model, bool draw)
    : model_(std::move(model)), draw_(draw) {
  if (draw_ && !model_)
    throw InputError("--draw: needs a model to draw; name one with --model PROVIDER:NAME");
}

Design Designer::design(const DesignRequest& request, const DesignWatcher& watch, CancelToken cancel) const {
  return build(outline(request, watch, cancel), request.seed, watch, cancel);
}

Outline Designer::outline(const DesignRequest& request, const DesignWatcher& watch,
                          CancelToken cancel) const {
  Outline outline{request};
  if (request.brief) {
    outline.brief = with_options(*request.brief, request.options);
    return outline;
  }
  if (!model_) {
    read_offline(outline);
    return outline;
  }
  if (trim(request.prompt).empty() || request.prompt.size() > kMaxPromptBytes) {
    throw InputError(
        fmt::format("prompt: must say what the world is about, in 1 to {} bytes", kMaxPromptBytes));
  }
  // For a drawing the brief is only a task list, and not worth a second call.
  ask_for_brief(*model_, draw_ ? 1 : kMaxBriefAttempts, outline, watch, cancel);
  if (outline.brief) return outline;

  const std::string failure = fmt::format("{} wrote no usable brief", outline.log.model);
  try {
    read_offline(outline);
  } catch (const InputError& error) {
    if (draw_) return outline;
    throw InputError(fmt::format("{} ({}), and the offline reader found none: {}", failure,
                                 outline.log.attempts.back().errors.front(), error.what()));
  }
  if (!draw_)
    note_fallback("--model", failure + ", so the offline reader wrote it", outline.log, outline.ignored);
  return outline;
}

Design Designer::build(const Outline& outline, uint64_t seed, const DesignWatcher& watch,
                       CancelToken cancel) const {
  Design design{.brief = outline.brief ? *outline.brief : with_options({}, outline.request.options),
                .ignored = outline.ignored,
                .log = outline.log};
  if (draw_) {
    ask_for_drawing(*model_, outline, seed, design, watch, cancel);
    if (design.log.drawn) return design;
    const std::string failure =
        fmt::format("none of the {} drawings by {} passed", kMaxDrawAttempts, design.log.model);
    if (!outline.brief)
      throw InputError(failure + ", and there is no brief to lay out instead; reword the prompt");
    note_fallback("--draw", failure + ", so the task was laid out procedurally", design.log, design.ignored);
  }
  Generated generated = generate(design.brief, seed, outline.request.prompt, cancel);
  design.report = std::move(generated.report);
  design.ignored.insert(design.ignored.end(), generated.ignored.begin(), generated.ignored.end());
  return design;
}

}  // namespace mcpworld
