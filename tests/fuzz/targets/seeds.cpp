// Starting inputs, made from the example worlds, the fixtures, the labelled prompts and seeds/.
#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "runtime/base/error.h"
#include "runtime/base/file.h"
#include "runtime/base/text.h"
#include "runtime/formats/calls.h"
#include "runtime/formats/world_reader.h"
#include "runtime/generate/brief_json.h"
#include "runtime/generate/prompt/reader.h"
#include "tests/fuzz/targets/targets.h"
#include "tests/support/paths.h"
#include "tests/support/sketch.h"
#include "tools/examples.h"

namespace mcpworld::test {
namespace {

Inputs texts_in(std::string_view folder, std::string_view ending) {
  Inputs texts;
  for (const std::string& path : source_files(folder, ending)) texts.push_back(read_file(path));
  return texts;
}

// The examples in one format: each has a word that the others lack.
Inputs worlds_with(std::string_view word, std::string_view ending = ".json") {
  Inputs worlds = texts_in("tests/fuzz/seeds", ending);
  for (const tools::Example& example : tools::examples()) worlds.emplace_back(example.text);
  std::erase_if(worlds, [&](const std::string& text) { return text.find(word) == std::string::npos; });
  return worlds;
}

std::string call_line(std::string_view tool, std::string_view arguments) {
  return fmt::format(
      R"({{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{{"name":"{}","arguments":{}}}}})"
      "\n",
      tool, arguments.empty() ? "{}" : arguments);
}

// The lines that a fixture sends. Its server's world is given by a call instead.
std::string sent_by(std::string_view fixture) {
  std::string sent;
  for (const std::string_view line : split_lines(fixture)) {
    const std::string_view rest = line.substr(line.find(' ') + 1);
    const std::string_view word = rest.substr(0, rest.find(' '));
    if (line.starts_with("--> ")) sent.append(rest) += '\n';
    if (line.starts_with("call ")) sent += call_line(word, trim(rest.substr(word.size())));
    if (!line.starts_with("initialize ")) continue;
    sent += fmt::format(R"({{"jsonrpc":"2.0","id":0,"method":"initialize","params":{{"protocolVersion":"{}",)"
                        R"("capabilities":{{}},"clientInfo":{{"name":"fuzz","version":"1"}}}}}})"
                        "\n",
                        word);
    if (fixture.find("--world") != std::string_view::npos)
      sent += call_line("start_episode", R"({"world":"key_and_door"})");
  }
  return sent;
}

// Loads the world, plays a few random actions in two seats, and looks.
std::string short_game(std::string_view text) {
  constexpr int kActions = 8;
  const World world(read_world(text).spec);
  const std::string spec = text.starts_with('{') ? Json::parse(text).dump() : json_string(text);
  std::string sent = sent_by("initialize 2025-11-25") + call_line("load_world", "{\"spec\":" + spec + "}");
  Rng rng(text.size());
  for (int turn = 0; turn < kActions; ++turn) {
    JsonWriter out;
    out.begin_object().field("episode", turn % world.agents.size() == 0 ? "$first" : "$second");
    write_call_members(out.begin_array("actions").begin_object(), world.spec, random_action(world, rng));
    sent += call_line("act", out.end_object().end_array().end_object().str());
  }
  return sent + call_line("observe", R"({"episode":"$first"})");
}

}  // namespace

std::vector<std::string> source_files(std::string_view folder, std::string_view ending) {
  std::vector<std::string> paths;
  for (const auto& entry : std::filesystem::directory_iterator(source_path(folder))) {
    if (entry.path().string().ends_with(ending)) paths.push_back(entry.path());
  }
  std::ranges::sort(paths);
  return paths;
}

Inputs spec_seeds() { return worlds_with("\"terrain\""); }
Inputs scene_seeds() { return worlds_with("\"agent_spawn\""); }
Inputs sokoban_seeds() { return worlds_with("#\n#", ".xsb"); }

Inputs prompt_seeds() {
  const std::string labelled = read_file(source_path("tests/runtime/prompt/development.jsonl"));
  Inputs prompts;
  for (const std::string_view line : split_lines(trim(labelled)))
    prompts.push_back(Json::parse(line)["prompt"].text());
  return prompts;
}

Inputs brief_seeds() {
  Inputs briefs = texts_in("tests/fuzz/seeds", ".brief");
  for (const std::string& prompt : prompt_seeds()) {
    try {
      briefs.push_back(brief_json(read_prompt(prompt).brief));
    } catch (const InputError&) {
      continue;  // a prompt that is there to be refused
    }
  }
  return briefs;
}

Inputs rpc_seeds() {
  Inputs scripts;
  for (const std::string_view folder : {"tests/fixtures", "tests/fuzz/seeds"}) {
    for (const std::string& fixture : texts_in(folder, ".rpc")) scripts.push_back(sent_by(fixture));
  }
  for (const Inputs& worlds : {spec_seeds(), scene_seeds(), sokoban_seeds()}) {
    for (const std::string& world : worlds) scripts.push_back(short_game(world));
  }
  return scripts;
}

}  // namespace mcpworld::test
