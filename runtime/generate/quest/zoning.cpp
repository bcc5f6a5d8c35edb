// Decides which zone each piece lies in, and which zone each gate leads out of.
#include <fmt/format.h>

#include <algorithm>

#include "runtime/base/error.h"
#include "runtime/base/text.h"
#include "runtime/generate/quest/quest.h"

namespace mcpworld {
namespace {

class Zoner {
 public:
  Zoner(Quest& quest, const Draft& draft, const QuestContext& context)
      : quest_(quest),
        draft_(draft),
        context_(context),
        rng_(context.rng),
        last_(quest.last_zone),
        level_(static_cast<int>(context.request.brief.difficulty.value_or(Difficulty::easy))) {}

  void assign() {
    zone(0) = 0;
    for (Piece& piece : quest_.pieces) {
      if (piece.part == Part::barrier) piece.zone = piece.opens - 1;
    }
    seat_helpers();
    place_what_is_guarded();
    for (int index = 1; index <= last_; ++index) place_opener(index);
    place_props();
    if (!last_zone_is_needed()) add_goal();
    if (quest_.errands.back().verb == StepVerb::go_to) release_helpers();
    place_container_keys();
    for (int piece = 0; piece < quest_.pieces.size(); ++piece) {
      if (zone(piece) == kNone) zone(piece) = rng_.between(0, last_);
      quest_.pieces[piece].zone = zone(piece);
    }
  }

 private:
  int& zone(int piece) { return quest_.pieces[quest_.host(piece)].zone; }
  bool is_at_start(int piece) const { return quest_.host(piece) == 0; }

  // Each helper is shut in a booth with a switch that the first hero cannot do without.
  void seat_helpers() {
    int helper = 1;
    for (int index = 1; index <= last_ && helper < quest_.heroes; ++index) {
      if (!draft_.suits_helper(draft_.gates[index - 1])) continue;
      Piece& lever = quest_.pieces[quest_.zones[index].opener];

      lever.near = kNone;
      lever.zone = zone(helper) = static_cast<int>(quest_.zones.size());
      quest_.zones[index].worker = helper++;
      quest_.zones.push_back({.wish = {.parent = index - 1, .weight = 0}});
    }
  }

  // Where everyone has to reach the goal, the favour is returned from beyond the gate.
  void release_helpers() {
    const Theme& theme = *context_.setting.theme;
    const auto add = [&](std::string_view name, Part part, int opens, int where) {
      const int piece = quest_.add_piece({{.name = std::string(name)}, read_name(name)}, "");
      quest_.pieces[piece].part = part;
      quest_.pieces[piece].opens = opens;
      quest_.pieces[piece].zone = where;
      return piece;
    };
    for (int index = last_ + 1; index < quest_.zones.size(); ++index) {
      QuestZone& booth = quest_.zones[index];
      booth.wish.way = Way::doorway;
      booth.gate = Obstacle::switch_door;
      booth.barrier = add(theme.gate, Part::barrier, index, booth.wish.parent);
      booth.opener = add(theme.lever, Part::opener, index, booth.wish.parent + 1);
      quest_.entity(booth.opener).controls = {{.entity = static_cast<EntityId>(booth.barrier)}};
    }
  }

  void place_what_is_guarded() {
    for (int index = 1; index <= last_; ++index) {
      const std::string& name = draft_.gates[index - 1].guards;
      for (int piece = quest_.heroes; piece < quest_.pieces.size(); ++piece) {
        if (quest_.pieces[piece].name != name || quest_.pieces[piece].part == Part::barrier ||
            zone(piece) > last_ || is_at_start(piece))
          continue;
        const int opens = quest_.pieces[piece].opens;
        const bool another_copy_will_do = std::ranges::any_of(
            quest_.pieces, [&](const Piece& copy) { return copy.name == name && copy.opens > index; });
        if (opens == kNone || opens > index || !another_copy_will_do) zone(piece) = index;
      }
    }
  }

  // An opener lies just before its gate, or for a longer walk some way back. If it lies just
  // before, the gate may as well be elsewhere: its zone is then a side room that must be visited.
  void place_opener(int index) {
    QuestZone& gated = quest_.zones[index];
    if (gated.opener == kNone || gated.worker != 0) return;
    int& where = zone(gated.opener);
    if (where >= index) {
      throw InputError(
          fmt::format("gates: {} lies behind the gate that it opens; change \"guards\" or \"inside\"",
                      in_quotes(quest_.pieces[gated.opener].name)));
    }
    if (where == kNone) where = index > 1 && rng_.percent(8 * level_) ? index - 2 : index - 1;
    const bool side_room =
        where == index - 1 && index > 1 && quest_.heroes == 1 && rng_.percent(25 + 10 * level_);
    if (!side_room || context_.setting.layout == Layout::river) return;
    const int junction = quest_.zones[where].wish.parent;
    const auto leads_out = [&](const QuestZone& other) { return other.wish.parent == junction; };
    if (std::ranges::count_if(quest_.zones, leads_out) < 2) gated.wish.parent = junction;
  }

  bool is_gate_errand(const Errand& errand) const {
    return quest_.pieces[errand.thing].opens != kNone && !is_put(errand.verb);
  }

  bool last_zone_is_needed() {
    if (quest_.errands.empty()) return false;
    const Errand& final = quest_.errands.back();
    if (last_ == 0 || final.thing == quest_.zones[last_].barrier) return quest_.heroes == 1;
    return std::ranges::any_of(quest_.errands, [&](const Errand& errand) {
      return zone(errand.thing) == last_ || (errand.target != kNone && zone(errand.target) == last_);
    });
  }

  // A prop lies beyond the gates that are opened before its step, and short of those opened after.
  void place_props() {
    const std::vector<Errand>& errands = quest_.errands;
    const bool any = context_.request.brief.objective == Objective::any;
    std::vector<int> earliest(errands.size());
    for (size_t i = 1; i < errands.size(); ++i) {
      const bool opens = is_gate_errand(errands[i - 1]) && errands[i - 1].verb != StepVerb::take;
      earliest[i] = std::max(earliest[i - 1], opens ? quest_.pieces[errands[i - 1].thing].opens : 0);
    }
    const bool guarded = last_ > 0 && last_zone_is_needed();
    bool last_is_filled = guarded;
    int latest = last_;
    for (int i = static_cast<int>(errands.size()) - 1; i >= 0; --i) {
      const Errand& errand = errands[i];
      if (is_gate_errand(errand) && !any) latest = std::min(latest, quest_.pieces[errand.thing].opens - 1);
      const int highest = guarded ? std::min(latest, std::max(earliest[i], last_ - 1)) : latest;
      for (const int piece : {errand.target, errand.thing}) {
        if (piece == kNone || zone(piece) != kNone) continue;
        zone(piece) = any || !last_is_filled ? latest : rng_.between(std::min(earliest[i], highest), highest);
        last_is_filled = true;
      }
      // Earlier steps come no later on the way than this one's start.
      const bool starts_step = i == 0 || errands[i - 1].step != errand.step;
      if (starts_step && !any && !guarded && !is_at_start(errand.thing))
        latest = std::min(latest, std::max(zone(errand.thing), earliest[i]));
      if (errand.verb == StepVerb::push_onto) {
        gather_puzzle(errand.step, std::max(zone(errand.thing), zone(errand.target)));
      }
    }
  }

  // Nothing is pushed from one zone to another.
  void gather_puzzle(int step, int where) {
    for (const Errand& errand : quest_.errands) {
      if (errand.step == step) zone(errand.thing) = zone(errand.target) = where;
    }
    quest_.zones[where].wish.weight = 3;
  }

  void add_goal() {
    const std::string_view name = context_.setting.theme->goal;
    const int goal = quest_.add_piece({{.name = std::string(name)}, read_name(name)}, "");
    quest_.pieces[goal].part = Part::prop;
    zone(goal) = last_;
    quest_.errands.push_back({StepVerb::go_to, goal, kNone, static_cast<int>(draft_.steps.size())});
  }

  void place_container_keys() {
    for (int piece = 0; piece < quest_.pieces.size(); ++piece) {
      const int key = quest_.entity(piece).locked_by;
      if (key == kNoEntity || quest_.pieces[piece].part == Part::barrier) continue;
      if (zone(piece) == kNone) zone(piece) = rng_.between(0, last_);
      if (zone(key) == kNone || zone(key) > zone(piece)) zone(key) = rng_.between(0, zone(piece));
    }
  }

  Quest& quest_;
  const Draft& draft_;
  const QuestContext& context_;
  Rng& rng_;
  int last_;
  int level_;
};

}  // namespace

void assign_zones(Quest& quest, const Draft& draft, const QuestContext& context) {
  Zoner(quest, draft, context).assign();
}

}  // namespace mcpworld
