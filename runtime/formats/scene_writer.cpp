#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "runtime/base/text.h"
#include "runtime/formats/missing_features.h"
#include "runtime/formats/scene.h"
#include "runtime/formats/scene_parts.h"
#include "runtime/formats/spec_writer.h"
#include "runtime/world/english.h"

namespace mcpworld {
namespace {

class SceneWriter {
 public:
  explicit SceneWriter(const Spec& spec)
      : spec_(spec), missing_(spec), contents_(spec.entities.size(), kNoEntity) {
    if (spec.movement != Movement::facing) missing_.add("grid movement (a scene has facing movement)");
    check_terrain();
    for (size_t index = 0; index < spec.entities.size(); ++index) check_entity(static_cast<EntityId>(index));
    for (const Rule& rule : spec.rules) read_rule(rule);
  }

  // A scene's goal ends the episode even when the objective does not hold.
  void require_same_failures() {
    if (spec_.fail_when != scene_failures(objective_, missing_.agent(), goal_)) {
      missing_.add(spec_.fail_when.empty() ? "a goal that can be crossed without ending the episode"
                                           : "fail_when rules");
    }
  }

  const MissingFeatures& missing() const { return missing_; }

  std::string write() {
    out_.begin_object();
    if (spec_.width == spec_.height) {
      out_.field("grid_size", spec_.width);
    } else {
      out_.field("width", spec_.width).field("height", spec_.height);
    }
    out_.field("mission", spec_.mission.empty() ? spec_.prompt : spec_.mission);
    if (spec_.seed) out_.field("seed", *spec_.seed);
    if (spec_.max_steps) out_.field("max_steps", *spec_.max_steps);
    if (spec_.sight != Sight{}) write_sight(out_.key("view"), spec_.sight);
    const EntitySpec& agent = spec_.entities[missing_.agent()];
    write_pos(out_.begin_object("agent_spawn").key("pos"), agent.pos)
        .field("dir", static_cast<int>(agent.dir))
        .end_object();
    write_objects();
    write_objective();
    return out_.end_object().take();
  }

 private:
  bool on_border(Pos pos) const {
    return pos.x == 0 || pos.y == 0 || pos.x == spec_.width - 1 || pos.y == spec_.height - 1;
  }

  void check_terrain() {
    for (int cell = 0; cell < spec_.bounds().area(); ++cell) {
      const Pos pos = spec_.bounds().pos(cell);
      const Tile& tile = spec_.tile_at(pos);
      if (tile.walkable == tile.opaque) missing_.add(fmt::format("the terrain {}", in_quotes(tile.name)));
      if (tile.walkable && on_border(pos)) missing_.add("a map with no wall around it");
    }
  }

  size_t count_like(const EntitySpec& wanted) const {
    return std::ranges::count_if(spec_.entities, [&](const EntitySpec& other) {
      return other.type == wanted.type && other.color == wanted.color;
    });
  }

  void check_entity(EntityId id) {
    const EntitySpec& entity = spec_.entities[id];
    if (entity.is_agent()) {
      if (entity.capacity != 1) missing_.add("a capacity other than 1");
      return;
    }
    const auto type = static_cast<SceneObject>(std::ranges::find(kSceneObjectNames, entity.type) -
                                               kSceneObjectNames.begin());
    if (type < SceneObject::goal || type > SceneObject::door)
      return missing_.add(fmt::format("things of type {}", in_quotes(entity.type)));
    // These components change nothing for such an object, or only let things be put on the goal.
    const Components harmless = kTransform | kStatic | (type == SceneObject::goal ? kSurface : kBlocking);
    if ((entity.components | harmless) != (scene_components(type) | harmless)) {
      missing_.add(
          fmt::format("a {} with the components {}", entity.type, join(component_names(entity.components))));
    }
    if (type == SceneObject::goal && std::exchange(goal_, id) != kNoEntity)
      missing_.add("more than one goal");
    if (type != SceneObject::goal && std::ranges::find(kColors, entity.color) == kColors.end()) {
      missing_.add(fmt::format("a {} that has none of the six colours", entity.type));
    }
    if (type != SceneObject::door && entity.flags != 0)
      missing_.add(fmt::format("an open or locked {}", entity.type));
    if (entity.flags == (kOpen | kLocked)) missing_.add("a door both open and locked");
    if (entity.locked_by != kNoEntity) {
      const EntitySpec& key = spec_.entities[entity.locked_by];
      if (key.type != "key" || key.color != entity.color || count_like(key) > 1)
        missing_.add("a lock that is not opened by colour");
    }
    if (entity.parent != kNoEntity &&
        (std::exchange(contents_[entity.parent], id) != kNoEntity || !entity.has(kPickable))) {
      missing_.add("a box that holds anything but one key, ball or box");
    }
  }

  void read_rule(const Rule& given) {
    const bool names_one = given.check == Check::is_held && spec_.entities[given.entity(0)].has(kPickable) &&
                           count_like(spec_.entities[given.entity(0)]) == 1;
    if (given == rule(Check::on, {missing_.agent(), goal_}) ||
        given == rule(Check::near, {missing_.agent(), goal_}, {0})) {
      objective_.reach = true;
    } else if (given.check == Check::carrying && !objective_.carry) {
      objective_.carry = given;
    } else if (names_one && !objective_.carry) {
      const EntitySpec& item = spec_.entities[given.entity(0)];
      objective_.carry =
          Rule{.check = Check::carrying, .args = {word_term(item.color), word_term(item.type)}};
    } else {
      missing_.add(fmt::format("the rule \"{}\"", printable(describe(spec_, given), 80)));
    }
  }

  void write_objects() {
    out_.begin_array("objects");
    for (int cell = 0; cell < spec_.bounds().area(); ++cell) {
      const Pos pos = spec_.bounds().pos(cell);
      const Tile& tile = spec_.tile_at(pos);
      if (tile.safe() || on_border(pos)) continue;
      write_pos(out_.begin_object().field("type", tile.walkable ? "lava" : "wall").key("pos"), pos)
          .end_object();
    }
    for (size_t index = 0; index < spec_.entities.size(); ++index) {
      const EntitySpec& entity = spec_.entities[index];
      if (!entity.is_agent() && entity.parent == kNoEntity)
        write_object(static_cast<EntityId>(index), entity.pos, 0);
    }
    out_.end_array();
  }

  void write_object(EntityId id, Pos cell, int depth) {
    const EntitySpec& entity = spec_.entities[id];
    out_.begin_object().field("type", entity.type);
    if (id != goal_) out_.field("color", entity.color);
    if (depth == 0) write_pos(out_.key("pos"), cell);
    if ((entity.flags & kLocked) != 0) out_.field("locked", true);
    if ((entity.flags & kOpen) != 0) out_.field("open", true);
    if (entity.id != default_scene_id(entity, cell, depth)) out_.field("id", entity.id);
    if (contents_[id] != kNoEntity) {
      out_.key("contains");
      write_object(contents_[id], cell, depth + 1);
    }
    out_.end_object();
  }

  void write_objective() {
    out_.begin_object("objective")
        .field("type", !objective_.carry  ? "reach_goal"
                       : objective_.reach ? "sequence"
                                          : "pickup");
    if (objective_.carry) {
      out_.field("color", objective_.carry->args[0].word);
      if (objective_.carry->args.size() > 1) out_.field("item", objective_.carry->args[1].word);
    }
    out_.end_object();
  }

  const Spec& spec_;
  MissingFeatures missing_;
  std::vector<EntityId> contents_;
  EntityId goal_ = kNoEntity;
  SceneObjective objective_;
  JsonWriter out_;
};

}  // namespace

std::string write_scene(const Spec& spec) {
  SceneWriter writer(spec);
  if (writer.missing().empty()) writer.require_same_failures();
  writer.missing().refuse("scene");
  return writer.write();
}

std::optional<Spec> as_scene(const Spec& spec) {
  SceneWriter writer(spec);
  if (!spec.fail_when.empty()) writer.require_same_failures();
  if (!writer.missing().empty()) return std::nullopt;
  Reading reading = read_scene(Json::parse(writer.write()));
  return reading.diagnostics.error_count == 0 ? std::optional(std::move(reading.spec)) : std::nullopt;
}

}  // namespace mcpworld
