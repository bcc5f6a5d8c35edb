#include "server/mcp/child_process.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <cstring>
#include <mutex>
#include <thread>
#include <utility>

#include "runtime/base/error.h"
#include "runtime/base/text.h"

extern char** environ;

namespace mcpworld::mcp {

ChildProcess::ChildProcess(const std::vector<std::string>& argv) {
  std::vector<char*> words;
  words.reserve(argv.size() + 1);
  for (const std::string& word : argv) words.push_back(const_cast<char*>(word.c_str()));
  words.push_back(nullptr);

  // A child started by another thread before FD_CLOEXEC is set would hold these pipes open.
  static std::mutex spawning;
  const std::lock_guard lock(spawning);
  std::signal(SIGPIPE, SIG_IGN);
  int to_child[2];
  int from_child[2];
  if (pipe(to_child) != 0 || pipe(from_child) != 0)
    throw Error(fmt::format("cannot make a pipe: {}", std::strerror(errno)));
  for (const int end : {to_child[0], to_child[1], from_child[0], from_child[1]})
    fcntl(end, F_SETFD, FD_CLOEXEC);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, to_child[0], STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, from_child[1], STDOUT_FILENO);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  const int failure = posix_spawnp(&id_, words[0], &actions, &attributes, words.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  close(to_child[0]);
  close(from_child[1]);
  input_ = to_child[1];
  output_ = from_child[0];
  if (failure == 0) return;
  close(input_);
  close(output_);
  throw Error(fmt::format("cannot start {}: {}", printable(argv[0]), std::strerror(failure)));
}

void ChildProcess::close_input() {
  if (input_ >= 0) close(std::exchange(input_, -1));
}

int ChildProcess::finish() {
  close_input();
  if (output_ >= 0) close(std::exchange(output_, -1));
  for (int signal = SIGTERM; !ended_within(3000); signal = SIGKILL) kill(-id_, signal);
  return *exit_code_;
}

bool ChildProcess::ended_within(int milliseconds) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::milliseconds(milliseconds);
  while (!exit_code_ && std::chrono::steady_clock::now() < deadline) {
    int status = 0;
    if (waitpid(id_, &status, WNOHANG) == 0) {
      std::this_thread::sleep_for(std::chrono::microseconds(500));
    } else {
      exit_code_ = WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
    }
  }
  return exit_code_.has_value();
}

}  // namespace mcpworld::mcp
