#include "clients/play/eval/contestant.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <filesystem>

#include "runtime/base/digest.h"
#include "runtime/base/embedded.h"
#include "runtime/base/file.h"
#include "runtime/base/rng.h"
#include "runtime/base/text.h"

namespace mcpworld::play {
namespace {

constexpr std::string_view kScript = "script:";
constexpr size_t kMaxSlugBytes = 48;

// A URL's user, password and query may be secret.
std::string public_part(std::string url) {
  url.resize(std::min(url.size(), url.find_first_of("?#")));
  const size_t host = url.find("//") == std::string::npos ? 0 : url.find("//") + 2;
  if (const size_t at = url.rfind('@', url.find('/', host)); at != std::string::npos)
    url.erase(host, at + 1 - host);
  return url;
}

std::string slug(std::string_view text) {
  std::string out(text.substr(0, kMaxSlugBytes));
  std::ranges::replace_if(
      out, [](unsigned char c) { return std::isalnum(c) == 0 && c != '.' && c != '_'; }, '-');
  return out;
}

void write_model(JsonWriter& out, const llm::ModelOptions& model, const AgentOptions& agent) {
  const size_t at = model.model.find("@http");
  const std::string address = at != std::string::npos ? model.model.substr(at + 1) : model.base_url;
  if (!address.empty()) out.field("base_url", public_part(address));
  if (!model.effort.empty()) out.field("effort", model.effort);
  if (model.max_tokens) out.field("max_tokens", *model.max_tokens);
  out.field("plan_ahead", agent.plan_ahead).field("text_actions", agent.text_actions);
  out.field("max_calls", agent.max_calls).field("history", agent.history);
}

// A spec is stored whole with its world, so a digest stands for it here.
void write_group(JsonWriter& out, const Group& group) {
  out.begin_object().field("family", group.family).field("difficulty", group.difficulty);
  if (group.kind == "spec") {
    out.field("spec_sha256", sha256_hex(group.source.dump()));
  } else {
    out.field(group.kind, group.source);
  }
  if (group.step_limit) out.field("step_limit", *group.step_limit);
  out.field("seed", group.seed).field("count", group.count).key("worlds").array(group.pins).end_object();
}

}  // namespace

void declare_contestant_options(Command& command, ContestantOptions& options) {
  command.option("--policy", options.policy, "Evaluate solver, random, idle or script:FILE")
      .value_name("POLICY");
  llm::declare_model_options(command, options.model);
  declare_agent_options(command, options.agent);
  command
      .option("--outside", options.outside, "Print seat URLs for an outside agent of this name; needs --url")
      .value_name("NAME");
  command.option("--seed", options.seed, "Of the random policy; 0 by default")
      .value_name("N")
      .range(0, kMaxSeed);
}

Contestant::Contestant(ContestantOptions options) : options_(std::move(options)) {
  const std::string& policy = options_.policy;
  if (std::ranges::count(std::array{!policy.empty(), is_model(), is_outside()}, true) != 1)
    throw InputError(
        "name who is evaluated with one of --policy, --model and --outside; or --report a stored run");
  if (is_outside()) {
    name_ = printable(options_.outside, kMaxSuiteLabelBytes);
  } else if (is_model()) {
    const std::shared_ptr<const llm::Model> model = llm::open_model(options_.model);
    name_ = model->name();
    policy_ = make_model_policy(model, options_.agent);
  } else if (name_ = lowercase(policy); name_ == "human") {
    throw InputError("--policy human needs a display; play one world with `mcp-play --policy human`");
  } else {
    policy_ = make_policy(policy);
    if (name_.starts_with(kScript)) {
      const std::string path = policy.substr(kScript.size());
      name_ = std::string(kScript) + std::filesystem::path(path).filename().string();
      script_digest_ = sha256_hex(read_file(path));
    }
  }
}

PolicyPointer Contestant::policy_for(const SuiteTask& task) const {
  if (name_ != "random") return policy_;
  const uint64_t stream = std::stoull(sha256_hex(task.key).substr(0, 15), nullptr, 16);
  return make_policy(name_, Rng(options_.seed, stream).next());
}

std::string Contestant::configuration(const Suite& suite) const {
  JsonWriter out;
  out.begin_object().field("version", version()).field("player", name_);
  out.field("kind", is_outside() ? "outside" : is_model() ? "model" : "policy");
  if (is_model()) write_model(out, options_.model, options_.agent);
  if (!script_digest_.empty()) out.field("script_sha256", script_digest_);
  out.field("seed", options_.seed).field("suite", suite.name).field("tasks", suite.tasks.size());
  out.begin_array("groups");
  for (const Group& group : suite.groups) write_group(out, group);
  return out.end_array().end_object().take();
}

std::string Contestant::run_name(const Suite& suite) const {
  return fmt::format("{}-{}-{}", slug(suite.name), slug(name_),
                     sha256_hex(configuration(suite)).substr(0, 8));
}

}  // namespace mcpworld::play
