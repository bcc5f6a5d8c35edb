#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "runtime/base/rng.h"
#include "runtime/base/text.h"
#include "runtime/formats/scene.h"
#include "runtime/formats/scene_parts.h"
#include "runtime/formats/spec/parts.h"
#include "runtime/world/english.h"

namespace mcpworld {
namespace {

// In the order that sort_legend() gives.
enum SceneTile : TileId { kWall, kFloor, kLava };

enum class ObjectiveKind : uint8_t { reach_goal, reach_avoiding, pickup, sequence };
constexpr std::string_view kObjectiveNames[] = {"reach_goal", "reach_avoiding", "pickup", "sequence"};

constexpr Misnomer kObjectMisnomers[] = {{"is_locked", R"(a door takes "locked")"},
                                         {"is_open", R"(a door takes "open")"}};

std::string read_color(Fields& fields) {
  const std::optional<std::string> given = read_name(fields, "color");
  std::string color = canonical_color(given.value_or(""));
  if (given && std::ranges::find(kColors, color) == kColors.end())
    fields.error("color", unknown_word("colour", color, kColors));
  return color;
}

class SceneReader {
 public:
  explicit SceneReader(const Json& json) : top_(json, "", reading_.diagnostics) {}

  Reading read() {
    top_.require({"agent_spawn", "objective"});
    spec_.movement = Movement::facing;
    spec_.mission = spec_.prompt = read_prose(top_, "mission");
    spec_.seed = top_.integer("seed", 0, kMaxSeed);
    spec_.max_steps = top_.integer("max_steps", 1, kMaxSteps);
    spec_.sight = read_view(top_).value_or(Sight{});
    read_grid();
    read_agent();
    const Json objects = top_.array("objects");
    for (size_t i = 0; i < objects.size() && !over_limit_; ++i)
      read_object(objects[i], top_.place("objects", i), kNoEntity, kNowhere, 0);
    read_objective();
    top_.finish();
    return std::move(reading_);
  }

 private:
  void read_grid() {
    const auto side = [&](std::string_view name) { return top_.integer(name, 3, kMaxMapSide); };
    const size_t faults_before = reading_.diagnostics.error_count;
    const std::optional<int64_t> both = side("grid_size");
    const int64_t width = side("width").value_or(both.value_or(0));
    const int64_t height = side("height").value_or(both.value_or(0));
    if (width == 0 || height == 0) {
      if (reading_.diagnostics.error_count == faults_before)
        top_.error("grid_size", "is missing; give it, or \"width\" and \"height\"");
      return;
    }
    spec_.width = static_cast<int>(width);
    spec_.height = static_cast<int>(height);
    spec_.legend = {{'#', "wall", "wall", false, false, true},
                    {'.', "floor", "floor"},
                    {'^', "lava", "lava", true, true}};
    spec_.tiles.assign(width * height, kWall);
    for (int y = 1; y + 1 < height; ++y) std::fill_n(&spec_.tiles[y * width + 1], width - 2, kFloor);
  }

  void read_agent() {
    Fields spawn(top_.object("agent_spawn"), "agent_spawn", reading_.diagnostics);
    spawn.require({"pos"});
    EntitySpec agent{
        .id = "agent", .type = "agent", .asset = "adventurer", .components = kTransform | kHolder};
    agent.pos = read_pos(spawn.any("pos"), spawn.place("pos"), reading_.diagnostics).value_or(kNowhere);
    agent.dir = read_dir(spawn).value_or(Dir::east);
    spawn.finish();
    ids_.insert(agent.id);
    reading_.places.push_back(spawn.place());
    spec_.entities.push_back(std::move(agent));
  }

  void lay_tile(Fields& fields, Pos pos, SceneTile tile) {
    if (pos == kNowhere || spec_.width == 0) return;
    if (!spec_.bounds().contains(pos)) {
      return fields.error("pos", fmt::format("{} is off the {}x{} grid; choose a cell inside its border",
                                             describe(pos), spec_.width, spec_.height));
    }
    TileId& present = spec_.tiles[spec_.bounds().index(pos)];
    if (present != kFloor && present != tile) {
      fields.error("pos", fmt::format("{} is {} already; choose a free cell inside the border", describe(pos),
                                      spec_.legend[present].name));
    }
    present = tile;
  }

  // `cell` and `depth` are those of the box around it, if there is one.
  void read_object(const Json& json, const std::string& place, EntityId box, Pos cell, int depth) {
    Fields fields(json, place, reading_.diagnostics);
    fields.require({"type"});
    if (box == kNoEntity) {
      fields.require({"pos"});
      cell = read_pos(fields.any("pos"), fields.place("pos"), reading_.diagnostics).value_or(kNowhere);
    }
    const std::optional<SceneObject> type = fields.choice<SceneObject>("type", kSceneObjectNames);
    if (!type) return;
    if (box != kNoEntity && (scene_components(*type) & kPickable) == 0) {
      fields.error("type", "a box can contain only a key, a ball or a box");
    } else if (*type == SceneObject::wall || *type == SceneObject::lava) {
      lay_tile(fields, cell, *type == SceneObject::wall ? kWall : kLava);
    } else if (spec_.entities.size() == kMaxEntities) {
      over_limit_ = true;
      top_.error("objects",
                 fmt::format("has more than the limit of {} entities, walls and lava apart; remove some",
                             kMaxEntities));
    } else {
      reading_.places.push_back(place);
      read_entity(fields, *type, box, cell, depth);
    }
    refuse_misnomers(fields, json, kObjectMisnomers);
    fields.finish();
  }

  void read_entity(Fields& fields, SceneObject type, EntityId box, Pos cell, int depth) {
    const auto id = static_cast<EntityId>(spec_.entities.size());
    const std::string name(kSceneObjectNames[static_cast<size_t>(type)]);
    EntitySpec entity{.type = name,
                      .asset = name,
                      .components = scene_components(type),
                      .pos = box == kNoEntity ? cell : kNowhere,
                      .parent = box};
    if (type == SceneObject::goal) {
      if (goal_ != kNoEntity) fields.error("", "is a second goal; a scene has at most one");
      goal_ = id;
    } else {
      fields.require({"color"});
      entity.color = read_color(fields);
    }
    if (type == SceneObject::door) {
      if (fields.boolean("locked").value_or(false)) entity.flags |= kLocked;
      if (fields.boolean("open").value_or(false)) entity.flags |= kOpen;
      if (entity.flags == (kLocked | kOpen)) fields.error("", "is both locked and open; keep one");
    }
    const std::optional<std::string> own_id = read_name(fields, "id");
    entity.id = own_id.value_or(default_scene_id(entity, cell, depth));
    // Default ids clash only for objects in one cell or for two goals, which are faults already.
    const bool is_new = ids_.insert(entity.id).second;
    if (own_id) own_ids_.insert(*own_id);
    if (!is_new && own_ids_.contains(entity.id))
      fields.error("id", fmt::format("{} is taken; choose another", in_quotes(entity.id)));
    spec_.entities.push_back(std::move(entity));
    if (type != SceneObject::box) return;
    if (const Json contents = fields.object("contains"); contents.present()) {
      read_object(contents, fields.place("contains"), id, cell, depth + 1);
    }
  }

  void read_objective() {
    Fields fields(top_.object("objective"), "objective", reading_.diagnostics);
    fields.require({"type"});
    const std::optional<ObjectiveKind> kind = fields.choice<ObjectiveKind>("type", kObjectiveNames);
    if (!kind) return;
    SceneObjective objective{.reach = kind != ObjectiveKind::pickup};
    if (kind == ObjectiveKind::pickup || kind == ObjectiveKind::sequence) {
      constexpr std::string_view kItems[] = {"key", "ball", "box"};
      fields.require({"color"});
      objective.carry = Rule{.check = Check::carrying, .args = {word_term(read_color(fields))}};
      if (const auto item = fields.choice<size_t>("item", kItems))
        objective.carry->args.push_back(word_term(std::string(kItems[*item])));
    }
    fields.finish();
    if (objective.reach && goal_ == kNoEntity) {
      return fields.error("", R"(needs a goal; add {"type": "goal", "pos": [x, y]} to the objects)");
    }
    spec_.rules = scene_rules(objective, 0, goal_);
    spec_.fail_when = scene_failures(objective, 0, goal_);
  }

  Reading reading_;
  Spec& spec_ = reading_.spec;
  Fields top_;
  std::set<std::string> ids_;
  std::set<std::string> own_ids_;
  EntityId goal_ = kNoEntity;
  bool over_limit_ = false;
};

}  // namespace

Reading read_scene(const Json& json) { return SceneReader(json).read(); }

Components scene_components(SceneObject object) {
  switch (object) {
    case SceneObject::key:
    case SceneObject::ball: return kTransform | kPickable;
    case SceneObject::box: return kTransform | kPickable | kContainer | kOpenable;
    case SceneObject::door: return kTransform | kOpenable;
    default: return kTransform;
  }
}

std::string default_scene_id(const EntitySpec& entity, Pos cell, int depth) {
  if (entity.type == "goal") return "goal";
  return fmt::format("{}_{}_{}_{}{}", entity.color, entity.type, cell.x, cell.y,
                     depth > 0 ? fmt::format("_{}", depth) : "");
}

std::vector<Rule> scene_rules(const SceneObjective& objective, EntityId agent, EntityId goal) {
  std::vector<Rule> rules;
  if (objective.carry) rules.push_back(*objective.carry);
  if (objective.reach) rules.push_back(rule(Check::on, {agent, goal}));
  return rules;
}

std::vector<Rule> scene_failures(const SceneObjective& objective, EntityId agent, EntityId goal) {
  if (goal == kNoEntity || !objective.carry) return {};
  Rule on_goal = rule(Check::on, {agent, goal});
  if (!objective.reach) return {on_goal};
  return {combined(Check::all, {on_goal, combined(Check::negation, {*objective.carry})})};
}

}  // namespace mcpworld
