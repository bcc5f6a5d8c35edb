#include <span>

#include "runtime/base/json_writer.h"
#include "runtime/generate/brief_json.h"
#include "runtime/world/limits.h"

namespace mcpworld {
namespace {

class SchemaWriter {
 public:
  void text(std::string_view name, std::string_view about) { begin(name, "string", about).end_object(); }
  void flag(std::string_view name, std::string_view about) { begin(name, "boolean", about).end_object(); }
  void integer(std::string_view name, int low, int high, std::string_view about = "") {
    begin(name, "integer", about).field("minimum", low).field("maximum", high).end_object();
  }
  void choice(std::string_view name, std::span<const std::string_view> known, std::string_view about = "") {
    begin(name, "string", about).key("enum").array(known).end_object();
  }
  void texts(std::string_view name, std::string_view about) {
    begin(name, "array", about).begin_object("items").field("type", "string").end_object().end_object();
  }
  void begin_list(std::string_view name, std::string_view about) {
    begin(name, "array", about).key("items");
    begin_record();
  }
  void end_list(std::initializer_list<std::string_view> required) {
    json_.end_object().key("required").array(required);
    json_.field("additionalProperties", false).end_object().end_object();
  }
  void begin_record() { json_.begin_object().field("type", "object").begin_object("properties"); }
  std::string finish() { return json_.end_object().field("additionalProperties", false).end_object().take(); }

 private:
  JsonWriter& begin(std::string_view name, std::string_view type, std::string_view about) {
    json_.begin_object(name).field("type", type);
    return about.empty() ? json_ : json_.field("description", about);
  }

  JsonWriter json_;
};

}  // namespace

std::string brief_schema() {
  SchemaWriter schema;
  schema.begin_record();
  schema.text("theme", "Such as dungeon, forest, desert, snow, space");
  schema.choice("layout", kLayoutNames);
  schema.texts("terrains",
               "Each appears. The first safe one is the ground; an unsafe one makes a maze's walls");
  schema.texts("without", "Terrains and things that must not appear");
  schema.integer("width", kMinBriefSide, kMaxBriefSide);
  schema.integer("height", kMinBriefSide, kMaxBriefSide);
  schema.integer("rooms", 1, kMaxBriefRooms);
  schema.choice("difficulty", kDifficultyNames);
  schema.integer("min_steps", 1, kMaxBriefSteps, "Least length of the winning plan");
  schema.integer("max_steps", 1, kMaxBriefSteps);
  schema.texts("heroes", "A noun each; two or more must cooperate");

  schema.begin_list("things", "Scenery, and details of things that steps or gates name");
  schema.text("name", "A noun with an optional colour: red_key");
  schema.text("type", "The noun, if the name is not it");
  schema.text("color", "");
  schema.integer("count", kSeveral, kMaxBriefCount, "0 for several");
  schema.text("inside", "Name of its container");
  schema.text("near", "Name of a thing that it starts beside");
  schema.text("terrain", "What it stands on");
  schema.flag("locked", "A container that needs a key");
  schema.text("key", "Name of that key");
  schema.end_list({"name"});

  schema.begin_list("gates", "Unavoidable obstacles, in the order met; keys and switches are added");
  schema.choice("kind", kObstacleNames);
  schema.integer("count", kSeveral, kMaxBriefCount);
  schema.text("thing", "Name of the door or boulder");
  schema.text("opener", "Name of its key or switch");
  schema.text("terrain", "Under a bridge, or of a hazard");
  schema.text("guards", "Name of a thing behind it");
  schema.end_list({"kind"});

  schema.begin_list("steps", "What wins. Naming a thing creates it");
  schema.choice("verb", kStepVerbNames);
  schema.text("thing", "");
  schema.text("target", "Where it is put or pushed");
  schema.end_list({"verb", "thing"});

  schema.choice("objective", kObjectiveNames, "Which steps must be done");
  schema.texts("avoid", "Terrains and things that are fatal to touch");
  schema.flag("facing", "Move by turning and walking forward");
  schema.integer("view_radius", 1, kMaxBriefSide);
  schema.integer("view_cone", 3, kMaxConeSize, "See only a cone ahead; odd, usually 7");
  return schema.finish();
}

}  // namespace mcpworld
