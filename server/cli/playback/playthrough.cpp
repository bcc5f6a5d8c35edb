#include "server/cli/playback/playthrough.h"

#include "runtime/formats/calls.h"
#include "runtime/store/listing.h"
#include "runtime/store/store.h"
#include "runtime/store/worlds.h"
#include "runtime/world/step.h"
#include "tools/results/action_result.h"

namespace mcpworld::cli {
namespace {

// A model may repeat the handle of any episode that it has played.
void blank_out_handles(std::string& text) {
  constexpr std::string_view kHex = "0123456789abcdef";
  std::string kept;
  for (size_t at = 0; at < text.size();) {
    const size_t end = std::min(text.find_first_not_of(kHex, at), text.size());
    kept += end - at >= 2 * kHandleBytes ? "[handle]" : std::string_view(text).substr(at, end - at);
    kept += std::string_view(text).substr(end, 1);
    at = end + 1;
  }
  text = std::move(kept);
}

State play_plan(const World& world, std::span<const Action> plan, const RoundVisitor& visit) {
  State state = world.start;
  for (; !plan.empty() && state.status == Status::running; plan = plan.subspan(world.agents.size())) {
    const State before = state;
    Round round{.tick = state.tick + 1, .actions = {plan.begin(), plan.begin() + std::ssize(world.agents)}};
    for (size_t agent = 0; agent < world.agents.size(); ++agent) {
      if (state.agents[agent].status == Status::running) round.acted |= uint64_t{1} << agent;
    }
    play_round(world, state, round.actions);
    visit(before, round, state);
  }
  return state;
}

}  // namespace

void Playthrough::write_heading(JsonWriter& out, const State& end) const {
  out.field("source", name.empty() ? "solver" : "episode");
  if (!name.empty()) out.field("name", name);
  out.field("world", world_id).field("prompt", world->spec.prompt).field("seed", seed);
  out.field("status", name_of(end.status)).field("tick", end.tick).field("max_steps", world->max_steps);
  out.field("reward", mean_reward(end));
}

std::string Playthrough::without_handles(std::string text) const {
  for (const std::string& handle : handles) {
    std::string kept;
    size_t from = 0;
    for (size_t at = 0; (at = text.find(handle, from)) != std::string::npos; from = at + handle.size()) {
      kept.append(text, from, at - from).append(name);
    }
    if (from > 0) text = kept.append(text, from);
  }
  return text;
}

Playthrough episode_playthrough(Store& store, const Seat& seat, std::optional<int> tick) {
  const SnapshotPtr latest = store.snapshot(seat);
  const int last_tick = tick.value_or(latest->state.tick);
  Handles handles = episode_handles(store, seat);
  Playthrough game{.world_id = seat.world_id,
                   .world = seat.world,
                   .name = public_name(handles.handle),
                   .seed = latest->state.seed,
                   .notes = read_notes(store, seat),
                   .handles = std::move(handles.seats),
                   .play = [&store, seat, last_tick](const RoundVisitor& visit) {
                     return replay_episode(store, seat, last_tick, visit);
                   }};
  game.handles.push_back(handles.handle);
  std::erase(game.handles, "");
  std::erase_if(game.notes, [&](const Note& note) { return note.tick > last_tick; });
  for (Note& note : game.notes) {
    for (std::string* text : {&note.text, &note.thinking, &note.calls, &note.error}) blank_out_handles(*text);
  }
  return game;
}

std::optional<Playthrough> plan_playthrough(Store& store, const std::string& world_id) {
  const WorldRecord record = read_world_record(store, world_id);
  if (!record.proved) return std::nullopt;
  const auto world = std::make_shared<const World>(world_of(record));
  return Playthrough{.world_id = world_id,
                     .world = world,
                     .seed = world->start.seed,
                     .play = [world, plan = plan_of(record, *world)](const RoundVisitor& visit) {
                       return play_plan(*world, plan, visit);
                     }};
}

std::string trajectory_line(const Playthrough& game) {
  const World& world = *game.world;
  JsonWriter steps;
  steps.begin_array();
  const State end = game.play([&](const State& before, const Round& round, const State& after) {
    for (int agent = 0; agent < std::ssize(world.agents); ++agent) {
      if (!round.has(agent)) continue;
      const tools::Player player{world, after, agent};
      write_call_members(steps.begin_object().field("agent", player.spec().id), world.spec,
                         round.actions[agent]);
      if (round.was_absent(agent)) steps.field("absent", true);
      tools::write_action_result(steps, {before, {&round.actions[agent], 1}, player});
      steps.end_object();
    }
  });
  JsonWriter out;
  game.write_heading(out.begin_object(), end);
  out.key("steps").raw(steps.end_array().str()).begin_array("notes");
  for (const Note& note : game.notes) write_note(out, note);
  return game.without_handles(out.end_array().end_object().take()) + '\n';
}

}  // namespace mcpworld::cli
