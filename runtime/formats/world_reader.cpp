#include "runtime/formats/world_reader.h"

#include <fmt/format.h>

#include "runtime/base/error.h"
#include "runtime/base/text.h"
#include "runtime/formats/scene.h"
#include "runtime/formats/sokoban.h"
#include "runtime/formats/spec/parts.h"

namespace mcpworld {

Reading read_world(std::string_view text, std::optional<int> level) {
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  const std::string_view body = trim(text);
  if (body.empty())
    throw InputError("the world is empty; give a spec or a scene as JSON, or a Sokoban level");
  const std::vector<SokobanLevel> levels =
      body.starts_with('{') ? std::vector<SokobanLevel>() : split_sokoban(text);
  if (levels.empty()) {
    if (body.find('{') == std::string_view::npos && !body.starts_with('[')) {
      throw InputError(
          "this is no world: a spec or scene is JSON that starts with \"{\", and a Sokoban level is "
          "consecutive rows of the characters # @ + $ * . and space");
    }
    if (level.value_or(0) != 0) throw InputError("a spec or scene is one world; leave the level out");
    return read_world(Json::parse(text));
  }
  const int chosen = level.value_or(0);
  if (chosen < 0 || chosen >= std::ssize(levels)) {
    throw InputError(fmt::format("there is no level {}; the {} here count from 0 to {}", chosen,
                                 levels.size(), levels.size() - 1));
  }
  Reading reading = read_sokoban(levels[chosen]);
  if (!level && levels.size() > 1) {
    reading.diagnostics.note(
        "", fmt::format("this is level 0 of {}; name a level to get another", levels.size()));
  }
  return reading;
}

Reading read_world(const Json& json) {
  if (json.is_string()) return read_world(*json.string());
  if (!json.is_object())
    throw InputError(fmt::format("a spec or scene is a JSON object, but this is {}", json.kind_name()));
  if (json["terrain"].present() || json["entities"].present()) return read_spec(json, false);
  if (json["spec"].is_object()) return read_world(json["spec"]);  // a line of `generate --json`
  const bool is_scene =
      json["agent_spawn"].present() || json["objects"].present() || json["grid_size"].present();
  return is_scene ? read_scene(json) : read_spec(json, false);
}

Spec read_stored_spec(std::string_view text) {
  Reading reading = read_spec(Json::parse(text), true);
  reading.diagnostics.throw_if_errors();
  return std::move(reading.spec);
}

}  // namespace mcpworld
