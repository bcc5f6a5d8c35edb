// The last touches to the cast: decoys, colours that pair each opener with its gate, and ids.
#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "runtime/generate/quest/quest.h"

namespace mcpworld {
namespace {

// Hands out the colours that the brief does not use, and then all of them again.
class ColorDealer {
 public:
  ColorDealer(const Quest& quest, Rng& rng) {
    auto shuffled = kColors;
    rng.shuffle(shuffled);
    for (const bool used : {false, true}) {
      std::ranges::copy_if(shuffled, std::back_inserter(colors_), [&](std::string_view color) {
        return std::ranges::any_of(quest.pieces,
                                   [&](const Piece& piece) { return piece.entity.color == color; }) == used;
      });
    }
  }

  void paint(EntitySpec& entity) {
    if (entity.color.empty()) entity.color = colors_[next_++ % colors_.size()];
  }
  void match(EntitySpec& gate, EntitySpec& opener) {
    if (gate.color.empty()) gate.color = opener.color;
    paint(gate);
    if (opener.color.empty()) opener.color = gate.color;
  }

 private:
  std::vector<std::string_view> colors_;
  size_t next_ = 0;
};

}  // namespace

void color_pieces(Quest& quest, const QuestContext& context) {
  ColorDealer dealer(quest, context.rng);
  for (Piece& piece : quest.pieces) {
    if (piece.entity.locked_by != kNoEntity) dealer.match(piece.entity, quest.entity(piece.entity.locked_by));
  }
  const auto has_lever = [](const QuestZone& zone) { return has_switch(zone.gate); };
  for (const QuestZone& zone : quest.zones) {
    if (!has_lever(zone) || std::ranges::count_if(quest.zones, has_lever) == 1) continue;
    dealer.match(quest.entity(zone.barrier != kNone ? zone.barrier : zone.opener), quest.entity(zone.opener));
  }
  for (Piece& piece : quest.pieces) {
    const std::string& type = piece.entity.type;
    const bool in_scenes = type == "key" || type == "ball" || type == "box" || type == "door";
    const bool teammate = piece.part == Part::hero && quest.heroes > 1;
    if ((in_scenes && context.request.brief.facing) || piece.kind == ThingKind::key || teammate) {
      dealer.paint(piece.entity);
    }
  }
}

// A thing that is alone of its name keeps that name. Copies go by their colours, or by number.
void name_pieces(Quest& quest) {
  std::map<std::string, int> uses;
  for (Piece& piece : quest.pieces) {
    piece.entity.id = piece.name.substr(0, piece.name.find('#'));
    ++uses[piece.entity.id];
  }
  std::map<std::string, int> colored_uses;
  for (Piece& piece : quest.pieces) {
    EntitySpec& entity = piece.entity;
    if (uses[entity.id] > 1 && !entity.color.empty() && !entity.id.starts_with(entity.color)) {
      entity.id = fmt::format("{}_{}", entity.color, entity.id);
    }
    ++colored_uses[entity.id];
  }
  std::map<std::string, int> numbers;
  for (Piece& piece : quest.pieces) {
    const std::string plain = piece.entity.id;
    if (colored_uses[plain] == 1) continue;
    do {
      piece.entity.id = fmt::format("{}_{}", plain, ++numbers[plain]);
    } while (colored_uses.contains(piece.entity.id));
  }
}

void add_decoys(Quest& quest, const QuestContext& context) {
  const int level = static_cast<int>(context.request.brief.difficulty.value_or(Difficulty::easy));
  if (level == 0) return;
  // Things like those that the quest uses: a key that fits nothing, an empty chest, the wrong item.
  std::vector<const ThingAsset*> likely;
  const auto consider = [&](const ThingAsset* asset) {
    const bool named = std::ranges::any_of(quest.pieces, [&](const Piece& piece) {
      return piece.entity.asset == asset->name && (piece.part == Part::prop || piece.part == Part::pushed);
    });
    if (!named && !context.request.forbids(asset) && std::ranges::count(likely, asset) == 0)
      likely.push_back(asset);
  };
  const auto locks = std::ranges::count(quest.pieces, ThingKind::key, &Piece::kind);
  for (const Piece& piece : quest.pieces) {
    if (piece.kind == ThingKind::key && locks + level <= kColors.size()) consider(catalog().thing("key"));
    if (piece.entity.parent != kNoEntity) consider(catalog().thing(quest.entity(piece.entity.parent).asset));
    if (piece.kind != ThingKind::item || piece.part != Part::prop) continue;
    const std::vector<const ThingAsset*> items = context.setting.theme->things(ThingKind::item);
    if (!items.empty()) consider(context.rng.pick(items));
  }
  for (int count = level; count > 0 && !likely.empty(); --count) {
    const ThingAsset* asset = context.rng.pick(likely);
    const int decoy = quest.add_piece({{.name = asset->name}, {asset->name, asset->color, asset}}, "");
    quest.pieces[decoy].zone = context.rng.between(0, quest.last_zone);
  }
}

}  // namespace mcpworld
