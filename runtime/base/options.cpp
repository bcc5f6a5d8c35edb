#include "runtime/base/options.h"

#include <fmt/format.h>

#include <CLI/CLI.hpp>

#include "runtime/base/embedded.h"
#include "runtime/base/text.h"

namespace mcpworld {
namespace {

std::vector<const CLI::App*> subcommands_of(const CLI::App& app) { return app.get_subcommands({}); }

std::string completion_words(const CLI::App& app) {
  std::vector<std::string> words;
  for (const CLI::App* subcommand : subcommands_of(app)) words.push_back(subcommand->get_name());
  for (const CLI::Option* option : app.get_options()) {
    for (const std::string& name : option->get_lnames()) words.push_back("--" + name);
  }
  return join(words, " ");
}

// The likely remedy for arguments that were left over, such as "; did you mean --seed?".
std::string suggestion(const CLI::App& app) {
  const std::vector<CLI::App*> chosen = app.get_subcommands();
  const std::string words = completion_words(chosen.empty() ? app : *chosen.front());
  const std::vector<std::string> extras = app.remaining(true);
  if (extras.size() > 1 &&
      std::ranges::none_of(extras, [](const std::string& extra) { return extra.starts_with('-'); }))
    return "; put a sentence in quotes";
  for (const std::string& extra : extras) {
    const std::string_view word = split(extra, '=').front();
    const std::string_view nearest = nearest_word(word, split(words, ' '));
    if (is_slip_for(word, nearest)) return fmt::format("; did you mean {}?", nearest);
  }
  return "";
}

}  // namespace

Option& Option::required() {
  option_->required();
  return *this;
}

Option& Option::value_name(const std::string& name) {
  option_->type_name(name);
  return *this;
}

Option& Option::one_of(const std::vector<std::string>& choices) {
  option_->transform(CLI::IsMember(choices, CLI::ignore_case).description(""))->type_name(join(choices, "|"));
  return *this;
}

Option& Option::range(int64_t low, int64_t high) {
  option_->check(CLI::Range(low, high).description(""));
  return *this;
}

Option& Option::excludes(const Option& other) {
  option_->excludes(other.option_);
  return *this;
}

Command Command::subcommand(const std::string& name, const std::string& description) {
  return {app_->add_subcommand(name, description), chosen_};
}

template <typename Target>
Option Command::option(const std::string& names, Target& target, const std::string& help) {
  CLI::Option* added = app_->add_option(names, target, help);
  if (added->nonpositional()) added->allow_extra_args(false);  // a repeated option must not eat a positional
  return Option(added);
}

template Option Command::option(const std::string&, std::string&, const std::string&);
template Option Command::option(const std::string&, int&, const std::string&);
template Option Command::option(const std::string&, int64_t&, const std::string&);
template Option Command::option(const std::string&, double&, const std::string&);
template Option Command::option(const std::string&, std::optional<std::string>&, const std::string&);
template Option Command::option(const std::string&, std::optional<int>&, const std::string&);
template Option Command::option(const std::string&, std::optional<int64_t>&, const std::string&);
template Option Command::option(const std::string&, std::optional<double>&, const std::string&);
template Option Command::option(const std::string&, std::vector<std::string>&, const std::string&);

Option Command::flag(const std::string& names, bool& target, const std::string& help) {
  return Option(app_->add_flag(names, target, help));
}

void Command::footer(const std::string& text) { app_->footer(text); }

std::string Command::help() const { return app_->help(); }

std::string Command::completions(const std::string& shell) const {
  const std::string& name = app_->get_name();
  std::string script;
  if (shell == "fish") {
    script = fmt::format("complete -c {} -n __fish_use_subcommand -a '{}'\n", name, completion_words(*app_));
    for (const CLI::App* subcommand : subcommands_of(*app_)) {
      script += fmt::format("complete -c {} -n '__fish_seen_subcommand_from {}' -a '{}'\n", name,
                            subcommand->get_name(), completion_words(*subcommand));
    }
    return script;
  }
  const bool zsh = shell == "zsh";
  script = zsh ? fmt::format("#compdef {}\nlocal known\ncase ${{words[2]}} in\n", name)
               : fmt::format("_{}() {{\nlocal known\ncase ${{COMP_WORDS[1]}} in\n", name);
  for (const CLI::App* subcommand : subcommands_of(*app_)) {
    script += fmt::format("  {}) known='{}' ;;\n", subcommand->get_name(), completion_words(*subcommand));
  }
  script += fmt::format("  *) known='{}' ;;\nesac\n", completion_words(*app_));
  if (zsh) return script + "compadd -- ${=known} || _files\n";
  return script + fmt::format(
                      "COMPREPLY=($(compgen -W \"$known\" -- \"${{COMP_WORDS[COMP_CWORD]}}\"))\n}}\n"
                      "complete -o default -F _{0} {0}\n",
                      name);
}

void Command::on_run(std::function<int()> action) {
  // A subcommand's callback runs before its parent's.
  app_->callback([chosen = chosen_, action = std::move(action)] {
    if (!*chosen) *chosen = action;
  });
}

int run_program(const std::string& name, const std::string& description, int argc, char** argv,
                const std::function<void(Command&)>& declare) {
  CLI::App app(description, name);
  app.set_version_flag("--version", fmt::format("{} {}", name, version()));
  app.require_subcommand(0, 1);
  std::function<int()> chosen;
  Command program(&app, &chosen);
  std::string shell;
  try {
    declare(program);
    Command completions = program.subcommand("completions", "Print a shell completion script");
    completions.option("SHELL", shell, "The shell").required().one_of({"bash", "zsh", "fish"});
    completions.on_run(
        [&] { return std::fputs(program.completions(shell).c_str(), stdout) < 0 ? kExitFault : 0; });
    app.parse(argc, argv);
    const int code = chosen();
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
      throw std::runtime_error("standard output could not be written");
    }
    return code;
  } catch (const CLI::ParseError& error) {
    if (error.get_exit_code() == 0) return app.exit(error);
    const std::string command =
        app.get_subcommands().empty() ? "" : " " + app.get_subcommands()[0]->get_name();
    fmt::print(stderr, "{0}: {1}{2}\n  `{0}{3} --help` lists what it takes.\n", name, printable(error.what()),
               suggestion(app), command);
    return kExitFault;
  } catch (const std::exception& error) {
    std::string prefix = name + ": ";
    for (const std::string_view line : split_lines(error.what())) {
      std::fputs((std::exchange(prefix, "  ") + printable(line) + "\n").c_str(), stderr);
    }
    return kExitFault;
  }
}

}  // namespace mcpworld
