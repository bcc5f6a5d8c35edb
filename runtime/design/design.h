// From what the user asked for to a proved world.
//
//   prompt -> outline   a brief, from the offline reader or from a model
//          -> design    laid out from a seed; or, with --draw, drawn by the model and repaired
//
// Whatever a model writes is checked, and its faults go back to it. If it never gets there, the
// offline reader or the layout takes over, and the log and `ignored` say so.
#pragma once

#include <memory>
#include <optional>

#include "runtime/design/design_log.h"
#include "runtime/generate/generate.h"
#include "runtime/generate/options.h"
#include "runtime/llm/options.h"

namespace mcpworld {

inline constexpr int kMaxBriefAttempts = 3;
inline constexpr int kMaxDrawAttempts = 6;

struct DesignOptions {
  llm::ModelOptions model;
  bool draw = false;
};

// The model's flags, and --draw.
void declare_design_options(Command& command, DesignOptions& options);
// The flags that give another process the same options.
std::vector<std::string> design_arguments(const DesignOptions& options);

struct DesignRequest {
  std::string prompt;
  std::optional<Brief> brief;  // if given, the prompt is only recorded
  GenerateOptions options;
  uint64_t seed = 0;
};

struct Outline {
  DesignRequest request;
  // With the request's options applied. Absent only with --draw, when nobody could write one.
  std::optional<Brief> brief;
  std::vector<Ignored> ignored;
  DesignLog log;
};

struct Design {
  Report report;  // valid: the world is report.world, and the plan is in report.solution
  Brief brief;
  std::vector<Ignored> ignored;
  DesignLog log;  // empty unless a model was asked
};

// Safe to use from several threads. Its functions throw InputError for a request that cannot be
// met, llm::ProviderError and Cancelled.
class Designer {
 public:
  // Offline.
  Designer() = default;
  // Calls nobody. Throws InputError for a model that cannot be opened, or --draw without one.
  explicit Designer(const DesignOptions& options);
  Designer(std::shared_ptr<const llm::Model> model, bool draw);

  Design design(const DesignRequest& request, const DesignWatcher& watch = {}, CancelToken cancel = {}) const;

  // The two halves of design(), for making many worlds of one prompt.
  Outline outline(const DesignRequest& request, const DesignWatcher& watch = {},
                  CancelToken cancel = {}) const;
  Design build(const Outline& outline, uint64_t seed, const DesignWatcher& watch = {},
               CancelToken cancel = {}) const;

  // Null when offline.
  const std::shared_ptr<const llm::Model>& model() const { return model_; }

 private:
  std::shared_ptr<const llm::Model> model_;
  bool draw_ = false;
};

}  // namespace mcpworld
