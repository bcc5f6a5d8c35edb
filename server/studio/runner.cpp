#include "server/studio/runner.h"

#include <fmt/format.h>

#include <algorithm>
#include <csignal>
#include <filesystem>
#include <thread>

#include "runtime/base/digest.h"
#include "runtime/base/file.h"
#include "runtime/base/text.h"
#include "server/mcp/child_process.h"
#include "server/mcp/lines.h"
#include "tools/routes.h"

namespace mcpworld::studio {
namespace {

constexpr size_t kTokenBytes = 16;
constexpr size_t kMaxRunsKept = 64;
constexpr size_t kMaxRemarkBytes = 2000;

// The token goes through a pipe, since other users can read a command line.
constexpr char kLauncher[] = R"(read -r MCP_WORLD_TOKEN; export MCP_WORLD_TOKEN; exec "$@" 2>&1)";

// A line of mcp-play's output is its result, or else a warning or a fault.
std::string remark_in(std::string_view line) {
  const std::optional<Json> result = Json::try_parse(line);
  if (!result || !result->is_object()) return printable(line) + '\n';
  std::string remark;
  for (const Json seat : (*result)["seats"]) {
    if (seat["gave_up"].present())
      remark += seat["agent"].text() + " stopped: " + seat["gave_up"].text() + '\n';
  }
  return remark;
}

}  // namespace

struct Runner::Endpoint {
  explicit Endpoint(Store& store)
      : service(store, {}),
        listener({.authenticated = true},
                 mcp::streamable_http(tools::make_router(service, tools::Role::operator_role, token))) {}

  const std::string token = random_hex(kTokenBytes);
  tools::Service service;
  mcp::Listener listener;
};

struct Runner::Run {
  Run(const std::vector<std::string>& argv, const std::string& player) : child(argv), status{player} {}
  ~Run() {
    if (follower.joinable()) follower.join();
  }

  // With the mutex held: the process is not reaped while `running`, so its id is still its own.
  void interrupt() const {
    if (status.running) kill(child.id(), SIGTERM);
  }

  mcp::ChildProcess child;
  RunStatus status;
  std::thread follower;
};

Runner::Runner(Store& store, std::string program) : store_(store), program_(std::move(program)) {}

Runner::~Runner() {
  {
    const std::lock_guard lock(mutex_);
    for (const auto& [episode, run] : runs_) run->interrupt();
  }
  runs_.clear();
}

void Runner::start(const Seat& seat, const std::string& player, const std::vector<std::string>& flags) {
  if (std::error_code unreadable; !std::filesystem::exists(program_, unreadable)) {
    throw Error(fmt::format("{} is missing; install mcp-play beside mcp-world", program_));
  }
  const std::lock_guard lock(mutex_);
  if (const auto earlier = runs_.find(seat.episode);
      earlier != runs_.end() && earlier->second->status.running) {
    throw InputError("an agent is playing this episode already; stop it first");
  }
  if (std::ranges::count_if(runs_, [](const auto& entry) { return entry.second->status.running; }) >=
      kMaxRunsAtOnce) {
    throw InputError(
        fmt::format("{} agents are playing, which is the limit; stop one first", kMaxRunsAtOnce));
  }
  forget_old_runs();
  if (!endpoint_) endpoint_ = std::make_unique<Endpoint>(store_);

  std::vector<std::string> argv = {"/bin/sh", "-c", kLauncher, "sh", program_, "--json", "--quiet"};
  argv.push_back(fmt::format("--url={}{}", endpoint_->listener.url(), tools::kMcpPath));
  argv.push_back("--episode=" + seat.handle);
  argv.insert(argv.end(), flags.begin(), flags.end());
  Run& run = *(runs_[seat.episode] = std::make_unique<Run>(argv, player));
  mcp::write_all(run.child.input(), endpoint_->token + '\n');
  run.child.close_input();
  run.follower = std::thread([this, &run] { follow(run); });
  ++changes_;
}

void Runner::follow(Run& run) {
  std::string remark;
  mcp::LineReader lines(run.child.output(), kMaxInputBytes);
  while (const std::optional<mcp::LineReader::Line> line = lines.next()) {
    remark += remark_in(line->text);
    if (remark.size() > kMaxRemarkBytes) remark.erase(0, remark.size() - kMaxRemarkBytes);
  }
  {
    const std::lock_guard lock(mutex_);
    run.status.running = false;
    run.status.remark = trim(remark);
  }
  ++changes_;
  run.child.finish();
}

void Runner::forget_old_runs() {
  for (auto run = runs_.begin(); runs_.size() >= kMaxRunsKept;) {
    run = run->second->status.running ? std::next(run) : runs_.erase(run);
  }
}

void Runner::stop(const Seat& seat) {
  const std::lock_guard lock(mutex_);
  if (const auto run = runs_.find(seat.episode); run != runs_.end()) run->second->interrupt();
}

std::optional<RunStatus> Runner::status(const Seat& seat) {
  const std::lock_guard lock(mutex_);
  const auto run = runs_.find(seat.episode);
  return run == runs_.end() ? std::nullopt : std::optional(run->second->status);
}

}  // namespace mcpworld::studio
