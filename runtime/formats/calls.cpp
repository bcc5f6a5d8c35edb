#include "runtime/formats/calls.h"

#include <fmt/format.h>

#include <algorithm>

#include "runtime/base/error.h"
#include "runtime/base/fields.h"
#include "runtime/base/text.h"
#include "runtime/world/advice.h"

namespace mcpworld {
namespace {

using FindEntity = std::function<EntityId(const Json&)>;

template <typename Enum>
Enum word_of(std::string_view what, std::string_view word, std::span<const std::string_view> known) {
  const auto found = std::ranges::find(known, word);
  if (found == known.end()) throw InputError(unknown_word(what, word, known));
  return static_cast<Enum>(found - known.begin());
}

// Some models send "" for an argument that they mean to leave out.
bool is_given(const Json& value) { return value.has_value() && value.string() != ""; }

EntityId optional_entity(const FindEntity& find, const Json& value) {
  if (!is_given(value)) return kNoEntity;
  if (!value.is_string())
    throw InputError(fmt::format("an entity's id is a string, not {}", value.kind_name()));
  return find(value);
}

std::string speech(std::string_view name, const Json& value) {
  if (!value.is_string() || trim(*value.string()).empty())
    throw InputError(fmt::format("{}: give some words, as a string", name));
  if (value.string()->size() > kMaxSpeechBytes) {
    throw InputError(
        fmt::format("{}: is {} bytes long; shorten it to {}", name, value.string()->size(), kMaxSpeechBytes));
  }
  return printable(*value.string());
}

std::vector<Argument> listeners(const FindEntity& find, const Json& to) {
  std::vector<Argument> named;
  if (to.is_array()) {
    if (to.size() > kMaxAgents)
      throw InputError(fmt::format("to: names more than the limit of {} listeners", kMaxAgents));
    for (const Json id : to) {
      const EntityId listener = optional_entity(find, id);
      if (listener != kNoEntity) named.push_back({listener});
    }
  } else if (is_given(to)) {
    named.push_back({optional_entity(find, to)});
  }
  return named;
}

Argument read_argument(const FindEntity& find, const Parameter& parameter, const Json& value) {
  if (!is_given(value)) {
    throw InputError(fmt::format("arguments: \"{}\" is missing; give it as {}", parameter.name,
                                 kParameterNames[static_cast<size_t>(parameter.kind)]));
  }
  if (parameter.kind == ParameterKind::entity) return {optional_entity(find, value)};
  if (parameter.kind == ParameterKind::text) return {0, speech(parameter.name, value)};
  if (parameter.kind == ParameterKind::choice) {
    const auto found = std::ranges::find(parameter.choices, value.is_string() ? value.text() : value.dump());
    if (found == parameter.choices.end())
      throw InputError(fmt::format("{}: give one of {}", parameter.name, join(parameter.choices)));
    return {static_cast<int>(found - parameter.choices.begin()) + 1, *found};
  }
  const std::optional<int64_t> number = value.is_string() ? parse_integer(*value.string()) : value.integer();
  if (!number || *number < parameter.min || *number > parameter.max) {
    throw InputError(
        fmt::format("{}: give a whole number from {} to {}", parameter.name, parameter.min, parameter.max));
  }
  return {static_cast<int>(*number)};
}

int custom_action_named(const Spec& spec, const Json& name) {
  if (!name.is_string()) throw InputError("action: give the name of an action that observe lists");
  const auto found = std::ranges::find(spec.actions, *name.string(), &CustomAction::name);
  return found == spec.actions.end() ? -1 : static_cast<int>(found - spec.actions.begin());
}

void read_use(const Spec& spec, const FindEntity& find, const Json& call, Action& action) {
  action.custom = static_cast<int16_t>(custom_action_named(spec, call["action"]));
  if (action.custom < 0) return;
  const std::vector<Parameter>& parameters = spec.actions[action.custom].parameters;
  const Json given = call["arguments"];
  if (given.has_value() && !given.is_object())
    throw InputError("arguments: give an object of names and values");
  for (const Json member : given) {
    if (std::ranges::find(parameters, member.key(), &Parameter::name) == parameters.end()) {
      throw InputError(unknown_word("argument", member.key(), names_in(parameters)));
    }
  }
  for (const Parameter& parameter : parameters)
    action.arguments.push_back(read_argument(find, parameter, given[parameter.name]));
}

std::string_view id_of(const Spec& spec, int id) {
  return id >= 0 ? std::string_view(spec.entities[id].id) : kUnknownName;
}

void write_use(JsonWriter& out, const Spec& spec, const Action& action) {
  out.field("action", action.custom >= 0 ? std::string_view(spec.actions[action.custom].name) : kUnknownName);
  if (action.arguments.empty()) return;
  out.begin_object("arguments");
  for (size_t i = 0; i < action.arguments.size(); ++i) {
    const Parameter& parameter = spec.actions[action.custom].parameters[i];
    const Argument& argument = action.arguments[i];
    out.key(parameter.name);
    switch (parameter.kind) {
      case ParameterKind::integer: out.value(argument.value); break;
      case ParameterKind::entity: out.value(id_of(spec, argument.value)); break;
      case ParameterKind::choice: out.value(parameter.choices[argument.value - 1]); break;
      case ParameterKind::text: out.value(argument.text); break;
    }
  }
  out.end_object();
}

}  // namespace

Action read_call(const Spec& spec, const FindEntity& find, std::string_view tool, const Json& arguments) {
  Action action{.verb = word_of<Verb>("action", tool, kVerbNames)};
  switch (action.verb) {
    case Verb::wait: break;
    case Verb::move:
      action.move = word_of<Move>("direction", arguments["direction"].string().value_or(""), kMoveNames);
      break;
    case Verb::place:
      action.target = optional_entity(find, arguments["target"]);
      action.item = optional_entity(find, arguments["item"]);
      break;
    case Verb::say:
      action.text = speech("text", arguments["text"]);
      action.arguments = listeners(find, arguments["to"]);
      break;
    case Verb::use: read_use(spec, find, arguments, action); break;
    default:
      action.target = optional_entity(find, arguments["entity_id"]);
      if (!is_given(arguments["entity_id"]) && spec.movement == Movement::grid) {
        throw InputError(fmt::format("{} needs entity_id, one of the ids that observe lists", tool));
      }
  }
  return action;
}

Action read_call(const World& world, std::string_view tool, const Json& arguments, EntityId actor) {
  if (tool == "use" && actor != kNoEntity) {
    // Complaining about the arguments would show that another role has this action.
    const int custom = custom_action_named(world.spec, arguments["action"]);
    if (custom >= 0 && !may_use(world, actor, world.spec.actions[custom])) return {.verb = Verb::use};
  }
  return read_call(
      world.spec, [&](const Json& id) { return world.find(*id.string()); }, tool, arguments);
}

void write_arguments(JsonWriter& out, const Spec& spec, const Action& action) {
  out.begin_object();
  if (action.verb == Verb::move) out.field("direction", kMoveNames[static_cast<size_t>(action.move)]);
  if (action.target != kNoEntity)
    out.field(action.verb == Verb::place ? "target" : "entity_id", id_of(spec, action.target));
  if (action.item != kNoEntity) out.field("item", id_of(spec, action.item));
  if (action.verb == Verb::use) write_use(out, spec, action);
  if (action.verb == Verb::say) out.field("text", action.text);
  if (action.verb == Verb::say && !action.arguments.empty()) {
    out.begin_array("to");
    for (const Argument& listener : action.arguments) out.value(id_of(spec, listener.value));
    out.end_array();
  }
  out.end_object();
}

void write_call_members(JsonWriter& out, const Spec& spec, const Action& action) {
  write_arguments(out.field("tool", kVerbNames[static_cast<size_t>(action.verb)]).key("arguments"), spec,
                  action);
}

void write_plan(JsonWriter& out, const World& world, std::span<const Action> plan) {
  const size_t seats = world.agents.size();
  out.begin_array();
  for (size_t i = 0; i < plan.size(); ++i) {
    out.begin_object();
    if (seats > 1) out.field("round", i / seats + 1).field("agent", world.entity(world.agents[i % seats]).id);
    write_call_members(out, world.spec, plan[i]);
    out.end_object();
  }
  out.end_array();
}

Plan read_plan(const World& world, const Json& calls) {
  Plan plan;
  plan.reserve(calls.size());
  for (const Json call : calls)
    plan.push_back(read_call(world, call["tool"].string().value_or(""), call["arguments"]));
  return plan;
}

std::string describe(const Spec& spec, const Action& action) {
  std::string out(kVerbNames[static_cast<size_t>(action.verb)]);
  const auto add = [&](std::string_view word) { out.append(" ").append(word); };
  if (action.verb == Verb::move) add(kMoveNames[static_cast<size_t>(action.move)]);
  if (action.item != kNoEntity) add(id_of(spec, action.item));
  if (action.target != kNoEntity) {
    if (action.verb == Verb::place)
      add(action.target >= 0 && spec.entities[action.target].has(kContainer) ? "in" : "on");
    add(id_of(spec, action.target));
  }
  if (action.verb == Verb::say) {
    add(json_string(action.text));
    if (!action.arguments.empty()) add("to");
    for (const Argument& listener : action.arguments) add(id_of(spec, listener.value));
  }
  if (action.verb == Verb::use) {
    JsonWriter call;
    write_arguments(call, spec, action);
    const Json written = Json::parse(call.str());
    add(written["action"].text());
    for (const Json argument : written["arguments"])
      add(fmt::format("{}={}", argument.key(), argument.dump()));
  }
  return out;
}

}  // namespace mcpworld
