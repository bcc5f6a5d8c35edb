#include "runtime/design/drawing.h"

#include <fmt/format.h>

#include "runtime/base/text.h"
#include "runtime/design/instructions.h"
#include "runtime/design/repair.h"
#include "runtime/generate/brief_json.h"
#include "runtime/generate/prompt/reader.h"
#include "runtime/verify/verify.h"

namespace mcpworld {
namespace {

std::string request_text(const Outline& outline, const Brief& brief, uint64_t seed) {
  std::string text = fmt::format("Draw this world (variation {}): {}", seed, outline.request.prompt);
  if (brief != Brief()) text += "\n\nThe task list: " + brief_json(brief);
  if (brief.facing)
    text +=
        "\nThe agent turns and walks forward, acts only on the cell ahead, and is stopped by every object.";
  return text;
}

// How the world is played is the user's choice, not the model's.
void apply_settings(const DesignRequest& request, const Brief& brief, Spec& spec) {
  spec.prompt = printable(request.prompt, kMaxPromptBytes);
  if (brief.facing || !request.options.movement.empty())
    spec.movement = brief.facing ? Movement::facing : Movement::grid;
  if (brief.view_radius) spec.sight = {SightKind::square, *brief.view_radius};
  if (brief.view_cone) spec.sight = {SightKind::cone, *brief.view_cone};
  if (!request.options.view.empty()) spec.sight = read_sight(request.options.view);
}

std::vector<std::string> verifier_faults(const Report& report) {
  if (report.undecided()) return {"solvable: the search gave up; make the world smaller or simpler"};
  const std::string text = describe_faults(report);
  const std::vector<std::string_view> lines = split_lines(trim(text));
  return {lines.begin(), lines.end()};
}

std::vector<std::string> unmet_bounds(const Report& report, const Brief& brief) {
  std::vector<std::string> faults;
  const Spec& spec = report.world->spec;
  const int width = brief.width.value_or(spec.width);
  const int height = brief.height.value_or(spec.height);
  if (width != spec.width || height != spec.height) {
    faults.push_back(
        fmt::format("terrain.map: is {}x{}; it must be {}x{}", spec.width, spec.height, width, height));
  }
  const int steps = report.solution.rounds;
  if (steps < brief.min_steps.value_or(steps)) {
    faults.push_back(fmt::format("it is won in {} steps; it must take at least {}", steps, *brief.min_steps));
  }
  if (steps > brief.max_steps.value_or(steps)) {
    faults.push_back(fmt::format("it is won in {} steps; it must take at most {}", steps, *brief.max_steps));
  }
  return faults;
}

// The layout proves its gates and aims at the difficulty. Of a drawing, they can only be measured.
void note_shortfalls(const Report& report, const Brief& brief, std::vector<Ignored>& ignored) {
  for (const Gate& gate : report.gates) {
    if (brief.gates.empty() || gate.needed != Verdict::no || gate.kind == Mechanism::container) continue;
    ignored.push_back({fmt::format("the {} as an obstacle", kMechanismNames[static_cast<size_t>(gate.kind)]),
                       "the drawn world can be won without it"});
  }
  if (!brief.difficulty || !report.difficulty) return;
  const std::string_view measured = kGradeNames[static_cast<size_t>(report.difficulty->grade)];
  if (measured != name_of(*brief.difficulty)) {
    ignored.push_back(
        {std::string(name_of(*brief.difficulty)), fmt::format("the drawn world measures as {}", measured)});
  }
}

}  // namespace

void ask_for_drawing(const llm::Model& model, const Outline& outline, uint64_t seed, Design& design,
                     const DesignWatcher& watch, CancelToken cancel) {
  const auto judge = [&](const Json& answer) -> std::vector<std::string> {
    Reading reading;
    try {
      reading = read_world(answer);
    } catch (const InputError& error) {
      return {error.what()};
    }
    apply_settings(outline.request, design.brief, reading.spec);
    design.report = verify(std::move(reading), {.search = {.cancel = cancel}});
    return design.report.valid() ? unmet_bounds(design.report, design.brief) : verifier_faults(design.report);
  };
  const Question question{DesignStage::draw, kMaxDrawAttempts, draw_instructions(),
                          request_text(outline, design.brief, seed), judge};
  design.log.drawn = ask_until_accepted(model, question, design.log, watch, cancel) && design.report.valid();
  if (design.log.drawn) note_shortfalls(design.report, design.brief, design.ignored);
}

}  // namespace mcpworld
