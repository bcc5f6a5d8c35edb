// A brief or a prompt: read it, write the brief back, and build it.
#include "runtime/base/error.h"
#include "runtime/generate/brief_json.h"
#include "runtime/generate/generate.h"
#include "runtime/generate/prompt/reader.h"
#include "runtime/world/step.h"
#include "tests/fuzz/targets/targets.h"

namespace mcpworld::test {
namespace {

void check_written(const Brief& brief) {
  std::vector<Ignored> ignored;
  const std::string text = brief_json(brief);
  insist(brief_json(read_brief(Json::parse(text), ignored)) == text && ignored.empty(),
         "a written brief reads back equal");
}

void check_built(const Brief& brief, uint64_t seed) {
  Generated generated;
  try {
    generated = generate(brief, seed);
  } catch (const InputError&) {
    return;
  }
  const Report& report = generated.report;
  insist(report.valid(), "a generated world is valid");
  insist(replay(*report.world, report.solution.plan).status == Status::won, "the plan wins");
  check_round_trip(generated.spec());
}

}  // namespace

void fuzz_brief(std::string_view input) {
  Brief brief;
  try {
    std::vector<Ignored> ignored;
    brief = read_brief(Json::parse(input), ignored);
  } catch (const InputError&) {
    return;
  }
  check_written(brief);
  check_built(brief, input.size());
}

void fuzz_prompt(std::string_view input) {
  // Building costs a hundred times what reading does, and has a target of its own.
  constexpr size_t kBuiltOneIn = 16;
  Brief brief;
  try {
    brief = read_prompt(input).brief;
  } catch (const InputError&) {
    return;
  }
  check_written(brief);
  if (input.size() % kBuiltOneIn == 0) check_built(brief, input.size());
}

}  // namespace mcpworld::test
