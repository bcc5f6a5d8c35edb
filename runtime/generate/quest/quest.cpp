#include "runtime/generate/quest/quest.h"

#include <fmt/format.h>

#include "runtime/base/error.h"

namespace mcpworld {

bool Quest::is_within(int piece, int container) const {
  for (int outer = entity(piece).parent; outer != kNoEntity; outer = entity(outer).parent) {
    if (outer == container) return true;
  }
  return false;
}

int Quest::host(int piece) const {
  for (;;) {
    const int next = entity(piece).parent != kNoEntity ? entity(piece).parent : pieces[piece].near;
    if (next == kNone) return piece;
    piece = next;
  }
}

int Quest::add_piece(const DraftThing& thing, std::string_view usual_asset) {
  if (pieces.size() == kMaxQuestPieces) {
    throw InputError(fmt::format("things: there are more than {} in all; lower the counts", kMaxQuestPieces));
  }
  const ThingAsset& asset = thing.read.asset != nullptr ? *thing.read.asset : *catalog().thing(usual_asset);
  Piece piece{.name = thing.name, .kind = asset.kind, .ground = catalog().terrain(thing.terrain)};
  piece.entity.type = thing.read.noun;
  piece.entity.color = thing.read.color;
  piece.entity.asset = asset.name;
  piece.entity.components = asset.kind == ThingKind::hero ? kTransform | kBlocking : asset.components;
  pieces.push_back(std::move(piece));
  return static_cast<int>(pieces.size()) - 1;
}

Quest make_quest(Draft draft, const QuestContext& context) {
  if (draft.gates.size() > kMaxQuestGates) {
    throw InputError(
        fmt::format("gates: there are {} in all; the limit is {}", draft.gates.size(), kMaxQuestGates));
  }
  Quest quest;
  quest.pieces.reserve(draft.things.size() + 8);
  cast_pieces(quest, draft, context);
  assign_zones(quest, draft, context);
  write_objective(quest, context);
  add_decoys(quest, context);
  color_pieces(quest, context);
  return quest;
}

}  // namespace mcpworld
