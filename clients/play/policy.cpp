#include "clients/play/policy.h"

#include <fmt/format.h>

#include "clients/play/policies/policies.h"
#include "clients/play/solver/solver_policy.h"
#include "runtime/base/text.h"

namespace mcpworld::play {

PolicyPointer make_policy(std::string_view name, uint64_t seed) {
  const std::string kind = lowercase(name.substr(0, 7));
  if (kind == "solver") return solver_policy();
  if (kind == "human") return human_policy();
  if (kind == "random") return random_policy(seed);
  if (kind == "idle") return idle_policy();
  if (kind == "script:") return script_policy(std::string(name.substr(kind.size())));
  throw InputError(fmt::format("unknown policy {}; write {}", in_quotes(name), kPolicyNames));
}

}  // namespace mcpworld::play
