#include "tools/results/player.h"

#include <fmt/format.h>

#include "runtime/formats/spec_writer.h"
#include "runtime/world/english.h"
#include "runtime/world/view.h"

namespace mcpworld::tools {
namespace {

constexpr std::string_view kAnnouncer = "(world)";

std::string_view sender(const World& world, const Message& message) {
  return message.from == kNoEntity ? kAnnouncer : world.entity(message.from).id;
}

}  // namespace

std::string_view heading_name(Dir dir) {
  constexpr std::array<std::string_view, 4> kNames = {"east", "south", "west", "north"};
  return kNames[static_cast<size_t>(dir)];
}

void write_score(JsonWriter& out, const Player& player) {
  const Status status = player.fate().status;
  out.field("tick", player.state.tick)
      .field("status", name_of(status))
      .field("success", status == Status::won);
  out.field("reward", player.fate().reward).field("round_reward", player.fate().round_reward);
  out.field("terminated", status == Status::won || status == Status::lost);
  out.field("truncated", status == Status::timed_out);
}

void write_standing(JsonWriter& out, const Player& player) {
  write_pos(out.key("pos"), player.pos());
  if (player.has_heading()) out.field("dir", static_cast<int>(player.body().dir));
  out.begin_array("holding");
  for (const EntityId item : held_by(player.world, player.state, player.id()))
    out.value(player.world.entity(item).id);
  out.end_array();
  write_score(out, player);
  if (!player.alone()) out.field("pending", player.pending);
}

std::string score_text(const Player& player) {
  constexpr std::array<std::string_view, 4> kEndings = {"", " You won!", " You lost.", " Timed out."};
  const AgentState& fate = player.fate();
  std::string out = fmt::format("Tick {}/{}.{}", player.state.tick, player.world.max_steps,
                                kEndings[static_cast<size_t>(fate.status)]);
  if (fate.status != Status::running)
    out += player.state.status == Status::running ? " The others play on." : " The episode is over.";
  if (fate.reward != 0 || fate.status != Status::running) out += fmt::format(" Reward {:.4g}.", fate.reward);
  return out;
}

std::string position_text(const Player& player) {
  std::string out = describe(player.pos());
  if (player.has_heading()) out.append(" facing ").append(heading_name(player.body().dir));
  return out;
}

std::vector<Message> messages_for(const Player& player) {
  std::vector<Message> messages;
  for (const Message& message : player.state.messages) {
    if (heard(message, player.agent) && message.from != player.id()) messages.push_back(message);
  }
  return messages;
}

void write_messages(JsonWriter& out, const World& world, const std::vector<Message>& messages) {
  out.begin_array("messages");
  for (const Message& message : messages) {
    out.begin_object().field("from", sender(world, message)).field("text", message.text);
    if (message.is_private) out.field("private", true);
    out.end_object();
  }
  out.end_array();
}

std::string messages_text(const World& world, const std::vector<Message>& messages) {
  std::string out;
  for (const Message& message : messages) {
    out += fmt::format("\nHeard from {}{}: {}", sender(world, message),
                       message.is_private ? ", privately" : "", json_string(message.text));
  }
  return out;
}

}  // namespace mcpworld::tools
