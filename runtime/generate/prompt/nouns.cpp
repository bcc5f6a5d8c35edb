#include "runtime/generate/prompt/nouns.h"

#include "runtime/base/text.h"
#include "runtime/generate/prompt/setting.h"
#include "runtime/generate/prompt/spelling.h"

namespace mcpworld::prompt {
namespace {

// Leaves room for the number that tells two of a name apart.
constexpr size_t kLongestName = kMaxBriefNameBytes - 4;

bool can_be_name(const std::string& text) {
  return text.size() > 2 && text.size() <= kLongestName &&
         text.find_first_of("aeiouy") != std::string::npos &&
         std::ranges::all_of(text, [](char c) { return (c >= 'a' && c <= 'z') || c == ' '; });
}

bool is_abstract(const std::string& noun) {
  constexpr std::string_view kEndings[] = {"tion", "sion", "ness", "ity", "ment", "ance", "ence", "ism",
                                           "ing",  "ed",   "ful",  "ous", "able", "tive", "sive"};
  return std::ranges::any_of(kEndings, [&](std::string_view ending) { return noun.ends_with(ending); });
}

// "Matching" and "first" say nothing that belongs in a name.
bool only_points(const Word& word) {
  constexpr std::string_view kPointers[] = {
      "matching",    "corresponding", "coloured", "colored", "different", "same",       "own",
      "other",       "first",         "last",     "final",   "next",      "subsequent", "successive",
      "consecutive", "separate",      "nearby",   "nearest", "closed",    "open",       "unlocked",
      "hidden",      "correct",       "right",    "target"};
  return std::ranges::find(kPointers, word.text) != std::end(kPointers);
}

// The word that says what a thing is: the last known one in "key thingy", but not in "dragon scale".
const Word* kind_word(const Noun& noun) {
  if (noun.head->is(Role::thing) || noun.modifiers.empty()) return noun.head;
  const std::optional<ThingKind> kind = noun.modifiers.back()->thing_kind();
  return kind >= ThingKind::key && kind <= ThingKind::pushable ? noun.modifiers.back() : noun.head;
}

// "Pebbles" is the plural of pebble, but "stairs" is one thing.
const Sense* thing_sense(const Word& word) {
  const Sense* best = nullptr;
  if (word.entry == nullptr) return best;
  for (const Sense& sense : word.entry->senses) {
    if (sense.role == Role::thing && (best == nullptr || sense.form < best->form)) best = &sense;
  }
  return best;
}

// A castle or a museum: more often where a story happens than a thing in it.
bool is_building(const Word& word) {
  const Sense* thing = word.sense(Role::thing);
  return word.is(Role::theme) && thing != nullptr && thing->value == "house" && thing->lemma != "house";
}

bool is_decoy(const Noun& noun) {
  const auto says_so = [](const Word* word) {
    const Entry* entry = look_up(singular(word->text));
    return word->is(Role::decoy) || Word{.entry = entry}.is(Role::decoy);
  };
  return says_so(noun.head) || std::ranges::any_of(noun.modifiers, says_so);
}

}  // namespace

int ordinal_of(const Noun& noun, int count) {
  const std::string name = as_name(lowercase(noun.source));
  const std::pair<const char*, int> ordinals[] = {{"first", 1}, {"second", 2}, {"third", 3}, {"last", count}};
  for (const auto& [word, rank] : ordinals) {
    if (has_word(name, word)) return rank;
  }
  return 0;
}

bool is_landmark(const Noun& noun, Link link, const Brief& brief) {
  const Word& head = *noun.head;
  const Sense* theme = head.sense(Role::theme);
  if (theme == nullptr || link == Link::in) return false;
  // "A meadow with a castle", "a river, a lever and a tower".
  const bool second = !brief.theme.empty() && brief.theme != theme->value && noun.article != Article::none;
  const bool in_the_open = brief.layout >= Layout::outdoors && brief.layout <= Layout::islands;
  if ((second || (in_the_open && head.is(Role::thing))) && !head.is(Role::terrain, Role::layout) &&
      link != Link::of)
    return true;
  // "Near the house" is a thing, and "in the house" a place.
  if (is_building(head))
    return link == Link::near || link == Link::between || link == Link::behind || link == Link::with;
  return head.is(Role::thing) && link != Link::none;
}

bool names_thing(const Noun& noun, Need need) {
  const Word& head = *noun.head;
  const bool handled = need == Need::portable || need == Need::control || need == Need::openable;
  if (head.unknown()) {
    const bool in_setting = !noun.modifiers.empty() && is_setting(*noun.modifiers.back());
    if (!can_be_name(head.text) || (in_setting && !handled && need != Need::target && need != Need::actor)) {
      return false;
    }
    if (handled || need == Need::target || need == Need::sought) return true;
    return !is_abstract(head.text) &&
           (noun.article != Article::none || noun.count || noun.plural || noun.listed || need == Need::actor);
  }
  if (!head.is(Role::thing)) {
    // "Fetch water", "open the vault", "take the cover".
    const bool abstract =
        head.is(Role::place, Role::layout) || (head.is(Role::theme) && need != Need::openable);
    const Sense* terrain = head.sense(Role::terrain);
    // Water and wood can be fetched; a bridge, a gap or lava cannot.
    if (terrain != nullptr && has({"bridge", "chasm", "lava", "wall"}, terrain->value)) return false;
    // "A piggy bank".
    const bool compound =
        !noun.modifiers.empty() && noun.modifiers.back()->unknown() && can_be_name(head.text);
    if (compound && head.means(Role::place, Place::way) && need != Need::any) return true;
    if (head.means(Role::place, Place::stuff)) {
      return (handled && (noun.plural || head.text == "object" || head.text == "item")) ||
             noun.color != nullptr || noun.count > 1 || (noun.plural && is_decoy(noun));
    }
    // "To the ferry": a verb after an article is a noun.
    const bool verbal =
        (need == Need::target || need == Need::sought) && noun.article == Article::the && !is_setting(head);
    return (handled || verbal) && !abstract && (terrain == nullptr || need == Need::portable) &&
           can_be_name(head.text);
  }
  if (head.is(Role::place) && !head.means(Role::place, Place::room)) {
    return (need == Need::portable || need == Need::sought || noun.color != nullptr) &&
           !head.means(Role::place, Place::way);
  }
  if (head.is(Role::theme)) {
    // "Walk into the castle" may only set the scene, which the rest of the story shows.
    return (need == Need::target && !is_building(head)) || need == Need::sought ||
           (handled && head.thing_kind() == ThingKind::container);
  }
  return !head.is(Role::terrain) || need == Need::portable ||
         (need == Need::target && noun.article != Article::none) || noun.plural || noun.article == Article::a;
}

Prop describe_thing(const Noun& noun, Story& story) {
  const Word* kind = kind_word(noun);
  Prop prop{.source = noun.source, .indefinite = noun.article == Article::a, .decoy = is_decoy(noun)};
  // "A triceratops" is no plural.
  bool plural = noun.plural && (noun.article != Article::a || noun.count || !noun.source.starts_with("a "));
  prop.type = as_name(plural ? singular(noun.head->text) : noun.head->text);
  prop.name = prop.type;
  if (const Sense* sense = thing_sense(*kind)) {
    const ThingAsset* asset = catalog().thing(sense->value);
    prop.type = as_name(sense->lemma);
    prop.asset = asset->name;
    prop.kind = asset->kind;
    if (kind == noun.head) prop.name = prop.type;
    if (kind == noun.head)
      plural = sense->form == Form::s || (asset->kind == ThingKind::hazard && sense->lemma.ends_with('s'));
  }
  for (auto word = noun.modifiers.rbegin(); word != noun.modifiers.rend(); ++word) {
    const std::string& text = (*word)->text;

    prop.one_each |= text == "own" || text == "matching" || text == "corresponding";
    if (only_points(**word)) continue;
    // "A simple key and door puzzle".
    if (const Sense* level = (*word)->sense(Role::difficulty);
        level != nullptr && prop.kind >= ThingKind::key && prop.kind <= ThingKind::pushable) {
      story.brief.difficulty = level->as<Difficulty>();
      continue;
    }
    if (!can_be_name(text) || text.size() + prop.name.size() >= kLongestName) {
      story.ignore((*word)->source, "not understood");
    } else {
      const bool follows = noun.color != *word && (*word)->source.data() > noun.head->source.data();
      prop.name = follows ? prop.name + "_of_" + as_name(text) : as_name(text) + '_' + prop.name;
    }
  }
  if (!noun.head->label.empty()) prop.name += '_' + noun.head->label;
  prop.name.resize(std::min(prop.name.size(), kLongestName));
  if (noun.color != nullptr) prop.color = noun.color->sense(Role::color)->value;
  prop.count =
      within(noun.count.value_or(plural ? kSeveral : 1), kSeveral, kMaxBriefCount, noun.source, story);
  // "Every key" is several, and "some cheese" is one.
  if (prop.count == kSeveral && !plural && noun.source.starts_with("some")) prop.count = 1;
  return prop;
}

}  // namespace mcpworld::prompt
