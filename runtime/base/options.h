// Command lines, on CLI11. Its header takes long to compile, so only options.cpp includes it.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace CLI {
class App;
class Option;
}  // namespace CLI

namespace mcpworld {

// The exit code for a bad command line, and for an exception that a command lets out.
inline constexpr int kExitFault = 2;

class Option {
 public:
  explicit Option(CLI::Option* option) : option_(option) {}

  Option& required();
  // The word that stands for the value in the help: FILE, N.
  Option& value_name(const std::string& name);
  // Accepts any letter case and stores the listed spelling.
  Option& one_of(const std::vector<std::string>& choices);
  Option& range(int64_t low, int64_t high);
  Option& excludes(const Option& other);

 private:
  CLI::Option* option_;
};

class Command {
 public:
  Command(CLI::App* app, std::function<int()>* chosen) : app_(app), chosen_(chosen) {}

  Command subcommand(const std::string& name, const std::string& description);

  // `names` is "--seed", "-o,--out", or "FILE" for a positional. Target is std::string, int, int64_t
  // or double, an optional of one of those, or a vector of strings; it must outlive the run.
  template <typename Target>
  Option option(const std::string& names, Target& target, const std::string& help);
  Option flag(const std::string& names, bool& target, const std::string& help);

  // Text, such as examples, for the end of the help.
  void footer(const std::string& text);
  std::string help() const;
  // A completion script for bash, zsh or fish, covering this command and its subcommands.
  std::string completions(const std::string& shell) const;

  // What to do when this is the innermost command named; returns the exit code.
  void on_run(std::function<int()> action);

 private:
  CLI::App* app_;
  std::function<int()>* chosen_;
};

// Parses the arguments against what `declare` sets up, and runs the chosen command.
int run_program(const std::string& name, const std::string& description, int argc, char** argv,
                const std::function<void(Command&)>& declare);

}  // namespace mcpworld
