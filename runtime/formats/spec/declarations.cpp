#include <fmt/format.h>

#include <algorithm>

#include "runtime/base/text.h"
#include "runtime/formats/calls.h"
#include "runtime/formats/spec/parts.h"

namespace mcpworld {
namespace {

// Calls `read(fields, item)` for each object of the list `name`, and keeps the items.
template <typename Item, typename Read>
void read_list(Fields& parent, std::string_view name, size_t limit, std::vector<Item>& items,
               const Read& read) {
  const Json list = parent.array(name);
  if (list.size() > limit)
    return parent.error(name, fmt::format("has {} entries; the limit is {}", list.size(), limit));
  for (size_t i = 0; i < list.size(); ++i) {
    Fields fields(list[i], parent.place(name, i), parent.diagnostics());
    Item item;
    read(fields, item);
    fields.finish();
    items.push_back(std::move(item));
  }
}

// A name that terms can spell, and that no earlier item has.
template <typename Item>
std::string read_new_name(Fields& fields, const std::vector<Item>& earlier,
                          std::initializer_list<std::string_view> reserved) {
  fields.require({"name"});
  const std::optional<std::string> name = read_name(fields, "name");
  if (!name) return "";
  if (name->find_first_of(".$ ") != std::string::npos || parse_integer(*name)) {
    fields.error("name", "write a word with no dot, dollar sign or space");
  }
  if (std::ranges::find(earlier, *name, &Item::name) != earlier.end() ||
      std::ranges::find(reserved, *name) != reserved.end()) {
    fields.error("name", fmt::format("{} is taken; choose another", in_quotes(*name)));
  }
  return *name;
}

int read_value(Fields& fields, std::string_view name, int otherwise) {
  return static_cast<int>(fields.integer(name, -kMaxCounterValue, kMaxCounterValue).value_or(otherwise));
}

void read_parameters(Fields& fields, CustomAction& action) {
  read_list(fields, "arguments", kMaxParameters, action.parameters, [&](Fields& own, Parameter& parameter) {
    parameter.name = read_new_name(own, action.parameters, {"actor", "each"});
    own.require({"type"});
    parameter.kind = own.choice<ParameterKind>("type", kParameterNames).value_or(ParameterKind::integer);
    if (parameter.kind == ParameterKind::integer) {
      parameter.min = read_value(own, "min", parameter.min);
      parameter.max = read_value(own, "max", parameter.max);
      if (parameter.min > parameter.max) own.error("min", "is above max; swap them");
    } else if (parameter.kind == ParameterKind::choice) {
      parameter.choices = read_names(own, "choices");
      if (parameter.choices.empty())
        own.error("choices", "is missing or empty; list the words to choose from");
      // A call names the word, so a second place for it could be proved with but never played.
      for (const std::string& word : parameter.choices) {
        if (std::ranges::count(parameter.choices, word) == 1) continue;
        return own.error("choices", fmt::format("has {} twice; list it once", in_quotes(word)));
      }
    }
  });
}

}  // namespace

void read_declarations(Fields& top, SpecDraft& draft) {
  Spec& spec = draft.spec;
  read_list(top, "counters", kMaxDeclarations, spec.counters, [&](Fields& fields, Counter& counter) {
    counter.name = read_new_name(fields, spec.counters, {"living", "tick"});
    if (draft.ids.contains(counter.name)) fields.error("name", "is an entity's id too; rename one");
    counter.start = read_value(fields, "start", 0);
    counter.per_agent = fields.boolean("per_agent").value_or(false);
    counter.shown = fields.boolean("shown").value_or(false);
  });
  read_list(top, "actions", kMaxDeclarations, spec.actions, [&](Fields& fields, CustomAction& action) {
    action.name = read_new_name(fields, spec.actions, {kUnknownName});
    action.description = read_prose(fields, "description");
    action.users = read_names(fields, "for");
    read_parameters(fields, action);
    action.when = read_rules(fields, "when", draft, {.actor = true, .action = &action});
    action.effects = read_effects(fields, draft, {.actor = true, .each = true, .action = &action});
  });
  read_list(top, "triggers", kMaxDeclarations, spec.triggers, [&](Fields& fields, Trigger& trigger) {
    trigger.when = read_rules(fields, "when", draft, {.each = true});
    trigger.effects = read_effects(fields, draft, {.each = true});
    trigger.once = fields.boolean("once").value_or(false);
  });
}

}  // namespace mcpworld
