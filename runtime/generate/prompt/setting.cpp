#include "runtime/generate/prompt/setting.h"

#include <fmt/format.h>

namespace mcpworld::prompt {
namespace {

constexpr int kFogRadius = 3;
constexpr int kConeSize = 7;
constexpr int kMiddlingSide = 16;

int side(int number, std::string_view source, Story& story) {
  return within(number, kMinBriefSide, kMaxBriefSide, source, story);
}

// Rooms and rivers can be part of any other layout, so those words give way.
void set_layout(Layout layout, const Word& word, Story& story) {
  std::optional<Layout>& chosen = story.brief.layout;
  const auto strength = [](Layout which) {
    if (which == Layout::maze || which == Layout::warehouse) return 3;
    return which == Layout::rooms || which == Layout::river ? static_cast<int>(which == Layout::rooms) : 2;
  };
  if (chosen && chosen != layout && strength(layout) == 3 && strength(*chosen) == 3) {
    story.ignore(word.source, fmt::format("a world has one layout, and this one is a {}", name_of(*chosen)));
  }
  if (!chosen || strength(layout) > strength(*chosen)) chosen = layout;
}

void set_sight(Sight sight, Brief& brief) {
  if (sight == Sight::facing) brief.facing = true;
  if (sight == Sight::cone) brief.view_cone = kConeSize;
  if (sight == Sight::radius && !brief.view_radius) brief.view_radius = kFogRadius;
}

void set_theme(const Sense& theme, const Word& word, Story& story) {
  if (story.brief.theme.empty()) {
    story.brief.theme = theme.value;
    story.themed_by = word.text;
  }
  if (story.brief.theme != theme.value && !word.is(Role::terrain, Role::layout)) {
    story.ignore(word.source, fmt::format("a world has one theme, and this one's is {}", story.brief.theme));
  }
}

// `sized`: a word of size is about the map, as it is not in "a wide river".
void read_word(const Word& word, bool sized, Story& story) {
  if (word.unknown()) {
    story.ignore(word.source, "not understood");
    return;
  }
  Brief& brief = story.brief;
  for (const Sense& sense : word.entry->senses) {
    switch (sense.role) {
      case Role::theme: set_theme(sense, word, story); break;
      case Role::layout: set_layout(sense.as<Layout>(), word, story); break;
      case Role::scenery: story.props[story.implied(Prop::Sort::thing, sense.value)].count = kSeveral; break;
      case Role::sight: set_sight(sense.as<Sight>(), brief); break;
      case Role::difficulty:
        if (sized) brief.difficulty = sense.as<Difficulty>();
        break;
      case Role::size:
        if (sized && !brief.width && !brief.height) brief.width = brief.height = sense.code;
        break;
      case Role::place:
        if (sense.as<Place>() > Place::area) continue;
        break;
      case Role::terrain: break;
      default: continue;
    }
    story.usable = true;
  }
}

// In "a lava river" and "a field of ice" the material is meant, and the head only gives its shape.
std::string read_terrains(const Noun& noun, Story& story) {
  std::string named;
  const auto add = [&](const Word& word) {
    for (const Sense& sense : word.entry->senses) {
      // "Woods" are not made of planks.
      const bool misread =
          sense.form == Form::s && word.is(Role::theme) && word.sense(Role::theme)->form == Form::base;
      if (sense.role != Role::terrain || sense.value == "floor" || misread) continue;
      add_once(story.brief.terrains, sense.value);
      named = sense.value;
    }
  };
  for (const Word* modifier : noun.modifiers) {
    if (modifier->is(Role::terrain)) add(*modifier);
  }
  const Sense* head = noun.head != nullptr ? noun.head->sense(Role::terrain) : nullptr;
  // "Open the path to the gold".
  if (head == nullptr || noun.head->means(Role::place, Place::way)) return named;
  const bool dangerous = !named.empty() && catalog().terrain(named)->kind != TerrainKind::ground;
  const bool shape = !named.empty() && (dangerous || head->lemma == "field") && head->lemma != head->value &&
                     !noun.head->is(Role::theme) && head->value != "bridge";
  if (!shape && !(dangerous && head->value == "wall")) add(*noun.head);
  return named;
}

bool is_unsafe(const std::string& terrain) {
  const TerrainAsset* asset = catalog().terrain(terrain);
  return !asset->walkable || asset->deadly;
}

}  // namespace

int within(int number, int low, int high, std::string_view source, Story& story) {
  const int nearest = std::clamp(number, low, high);
  if (nearest != number) {
    story.ignore(source, fmt::format("the range is {} to {}, so {} is used", low, high, nearest));
  }
  return nearest;
}

std::string read_setting(const Noun& noun, Story& story) {
  Brief& brief = story.brief;
  const Word* head = noun.head;
  const bool sized = head == nullptr || !head->is(Role::terrain) || head->is(Role::theme) ||
                     head->means(Role::layout, Layout::islands) || head->text == "field";
  for (const Word* modifier : noun.modifiers) {
    if (head == nullptr || !modifier->unknown() || sized) read_word(*modifier, sized, story);
  }
  if (head != nullptr && !head->unknown()) read_word(*head, sized, story);
  std::string terrain = read_terrains(noun, story);
  if (head == nullptr) return terrain;

  // A brief takes a maze's walls from the first terrain that is not safe to walk on.
  const bool maze = head->means(Role::layout, Layout::maze);
  if ((maze || head->text == "walls") && !terrain.empty() && is_unsafe(terrain)) {
    std::erase(brief.terrains, "wall");
    std::erase(brief.terrains, terrain);
    brief.terrains.insert(brief.terrains.begin(), terrain);
    return "";
  }
  const bool walled =
      !brief.terrains.empty() && catalog().terrain(brief.terrains[0])->kind == TerrainKind::wall;
  if (maze && !walled && noun.article != Article::the) brief.terrains.insert(brief.terrains.begin(), "wall");
  if (maze && brief.terrains.empty()) brief.terrains.emplace_back("wall");
  if (head->means(Role::place, Place::room)) set_layout(Layout::rooms, *head, story);
  const bool counts_rooms =
      head->means(Role::place, Place::room) || std::ranges::any_of(noun.modifiers, [](const Word* word) {
        return word->means(Role::place, Place::room);
      });
  const bool counts_islands = head->means(Role::layout, Layout::islands);
  if (noun.count >= (counts_rooms ? 1 : 2) && (counts_rooms || counts_islands)) {
    // "Four rooms, and one room is locked".
    brief.rooms =
        std::max(brief.rooms.value_or(1), within(*noun.count, 1, kMaxBriefRooms, noun.source, story));
  } else if (noun.count > 1 && head->text.find("side") == std::string::npos &&
             (terrain.empty() || !(is_unsafe(terrain) || terrain == "bridge"))) {
    story.ignore(noun.source, "only things, gates and rooms can be counted");
  }
  return terrain;
}

void deny_setting(const Noun& noun, Story& story) {
  Brief& brief = story.brief;
  std::vector<const Word*> words = noun.modifiers;
  if (noun.head != nullptr) words.push_back(noun.head);
  for (const Word* word : words) {
    if (const Sense* terrain = word->sense(Role::terrain)) {
      add_once(brief.without, terrain->value);
      story.usable = true;
      return;
    }
    if (const Sense* level = word->sense(Role::difficulty)) {
      brief.difficulty = level->as<Difficulty>() >= Difficulty::hard ? Difficulty::easy : Difficulty::medium;
    }
    if (word->is(Role::size)) brief.width = brief.height = kMiddlingSide;
    if (word->is(Role::layout) && !brief.layout) {
      brief.layout = word->means(Role::layout, Layout::rooms) ? Layout::outdoors : Layout::rooms;
    }
    if (word->text.starts_with("hazard") || word->text.starts_with("danger") ||
        word->text.starts_with("obstacle")) {
      for (const char* hazard : {"lava", "acid", "spikes"}) add_once(brief.without, hazard);
    }
    story.usable |= !word->unknown();
  }
}

bool read_measure(const Noun& noun, Link link, Story& story) {
  const Sense* measure = noun.head != nullptr ? noun.head->sense(Role::measure) : nullptr;
  if (measure == nullptr || noun.count.value_or(kSeveral) == kSeveral) return false;
  Brief& brief = story.brief;
  const int number = *noun.count;
  switch (measure->as<Measure>()) {
    case Measure::width: brief.width = side(number, noun.source, story); break;
    case Measure::height: brief.height = side(number, noun.source, story); break;
    case Measure::side: brief.width = brief.height = side(number, noun.source, story); break;
    case Measure::radius: brief.view_radius = within(number, 1, kMaxBriefSide, noun.source, story); break;
    case Measure::steps: {
      const int steps = within(number, 1, kMaxBriefSteps, noun.source, story);
      if (link == Link::least || link == Link::across) {
        brief.min_steps = steps;
      } else if (link == Link::most || link == Link::near || link == Link::in) {
        brief.max_steps = steps;
      } else {
        // "About 40 steps".
        brief.min_steps = steps - steps / 4;
        brief.max_steps = std::min(steps + steps / 4, kMaxBriefSteps);
      }
    }
  }
  story.usable = true;
  return true;
}

void note_caveats(const Phrase& phrase, Story& story) {
  const auto note = [&](const Word* word, Role role, std::string_view source) {
    const Sense* sense = word != nullptr ? word->sense(role) : nullptr;
    if (sense != nullptr) story.ignore(source, sense->value);
  };
  if (phrase.kind == Phrase::Kind::link) note(phrase.word, Role::caveat, phrase.word->source);
  if (phrase.kind == Phrase::Kind::verb) note(phrase.word, Role::feat, phrase.word->source);
  const Noun& noun = phrase.noun;
  if (noun.denied) return;
  note(noun.head, Role::caveat, noun.source);
  for (const Word* word : noun.modifiers) {
    if (!word->is(Role::quality)) note(word, Role::caveat, noun.source);
  }
  if (noun.color != nullptr && noun.head != nullptr && noun.head->means(Role::place, Place::room)) {
    story.ignore(noun.source, "rooms have no colour");
  }
}

void read_aside(const Word& word, Story& story) {
  if (word.by) {
    story.brief.width = side(*word.number, word.source, story);
    story.brief.height = side(*word.by, word.source, story);
    story.usable = true;
  } else if (word.is(Role::order)) {
    story.ordered = true;
  } else if (const Sense* lack = word.sense(Role::lack)) {
    story.ignore(word.source, lack->value);
  } else if (const Sense* feat = word.sense(Role::feat)) {
    story.ignore(word.source, feat->value);
  } else if (word.is(Role::verb)) {
    story.ignore(word.source, "not understood here");
  }
}

}  // namespace mcpworld::prompt
