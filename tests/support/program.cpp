#include "tests/support/program.h"

#include <sys/wait.h>

#include <cstdlib>

#include "runtime/base/file.h"
#include "tests/support/paths.h"

namespace mcpworld::test {
namespace {

std::string shell_word(const std::string& text) {
  std::string word = " '";
  for (const char letter : text) word += letter == '\'' ? std::string("'\\''") : std::string(1, letter);
  return word + "'";
}

}  // namespace

ProgramResult run_built(const std::string& name, const std::vector<std::string>& arguments,
                        const std::string& input, const std::vector<std::string>& environment) {
  constexpr size_t kMaxOutputBytes = size_t{1} << 30;
  const ScratchFolder folder;
  write_file(folder.path("in"), input);
  std::string line = "exec env";
  for (const std::string& setting : environment) line += shell_word(setting);
  line += shell_word(program_path(name));
  for (const std::string& argument : arguments) line += shell_word(argument);
  line += " <" + shell_word(folder.path("in")) + " >" + shell_word(folder.path("out")) + " 2>" +
          shell_word(folder.path("err"));
  const int status = std::system(line.c_str());  // NOLINT(bugprone-command-processor): every word is quoted
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
          read_file(folder.path("out"), kMaxOutputBytes), read_file(folder.path("err"), kMaxOutputBytes)};
}

}  // namespace mcpworld::test
