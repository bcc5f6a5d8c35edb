#pragma once

#include <optional>
#include <string>
#include <vector>

namespace mcpworld::mcp {

// A program whose standard input and output are pipes to this process. It has a process group of its own.
class ChildProcess {
 public:
  // Looks argv[0] up on the PATH. Throws Error if it cannot be started.
  explicit ChildProcess(const std::vector<std::string>& argv);
  ~ChildProcess() { finish(); }
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;

  int id() const { return id_; }
  int input() const { return input_; }
  int output() const { return output_; }

  void close_input();
  // Closes both pipes and waits for the end, sending SIGTERM and then SIGKILL if it does not come.
  // Returns the exit code, or 128 plus the number of the fatal signal.
  int finish();

 private:
  bool ended_within(int milliseconds);

  int id_ = 0;
  int input_ = -1;
  int output_ = -1;
  std::optional<int> exit_code_;
};

}  // namespace mcpworld::mcp
