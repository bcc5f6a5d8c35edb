#include "runtime/formats/sokoban.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "runtime/base/text.h"
#include "runtime/formats/missing_features.h"
#include "runtime/world/english.h"

namespace mcpworld {
namespace {

constexpr std::string_view kBoardCharacters = "#@+$*.-_ ";
constexpr TileId kWallTile = 0;
constexpr TileId kFloorTile = 1;

std::string_view without_trailing_space(std::string_view line) {
  return line.substr(0, line.find_last_not_of(" \t\r") + 1);
}

bool is_board_row(std::string_view line) {
  return line.find_first_not_of(kBoardCharacters) == std::string_view::npos &&
         line.find_first_of("#*") != std::string_view::npos;
}

// A row of a level with a slip in it, which must be reported rather than taken for a comment.
bool is_damaged_row(std::string_view line) {
  const std::string_view body = trim(line);
  // Tabs and no-break spaces come in any number, from editors and web pages.
  constexpr std::string_view kOtherSpace = "\t\xC2\xA0";
  const auto foreign = std::ranges::count_if(body, [&](char c) {
    return kBoardCharacters.find(c) == std::string_view::npos &&
           kOtherSpace.find(c) == std::string_view::npos;
  });
  const size_t first = body.find_first_not_of(" \xC2\xA0");
  return body.size() > 2 && body.back() == '#' && body[first] == '#' && foreign <= 2;
}

std::string title_in(std::string_view line) {
  line = trim(line);
  while (line.starts_with(';')) line = trim(line.substr(1));
  if (lowercase(line.substr(0, 6)) == "title:") line = trim(line.substr(6));
  return printable(line, 120);
}

// Floor that the player could never reach, such as the margin around the level, becomes wall.
void lay_floor(const SokobanLevel& level, Spec& spec) {
  std::vector<Pos> open;
  const auto lay = [&](Pos pos) {
    if (!spec.bounds().contains(pos) || pos.x >= std::ssize(level.rows[pos.y]) ||
        level.rows[pos.y][pos.x] == '#')
      return;
    if (std::exchange(spec.tiles[spec.bounds().index(pos)], kFloorTile) != kFloorTile) open.push_back(pos);
  };
  for (const EntitySpec& entity : spec.entities) lay(entity.pos);
  while (!open.empty()) {
    const Pos pos = open.back();
    open.pop_back();
    for (const Dir dir : kDirs) lay(ahead(pos, dir));
  }
}

std::vector<Pos> cells_with(const SokobanLevel& level, std::string_view characters) {
  std::vector<Pos> cells;
  for (size_t y = 0; y < level.rows.size(); ++y) {
    for (size_t x = 0; x < level.rows[y].size(); ++x) {
      if (characters.find(level.rows[y][x]) != std::string_view::npos)
        cells.emplace_back(static_cast<int>(x), static_cast<int>(y));
    }
  }
  return cells;
}

void report_foreign_characters(const SokobanLevel& level, Diagnostics& diagnostics) {
  for (size_t y = 0; y < level.rows.size(); ++y) {
    const size_t x = level.rows[y].find_first_not_of(kBoardCharacters);
    if (x == std::string::npos) continue;
    const std::string_view rest = std::string_view(level.rows[y]).substr(x);
    diagnostics.error(
        fmt::format("line {}, column {}", level.first_line + y, x + 1),
        fmt::format("{} is not a Sokoban character; use # @ + $ * . and space, - or _ for floor",
                    rest[0] == '\t' ? "a tab"
                    : rest.starts_with("\xC2\xA0")
                        ? "a no-break space"
                        : in_quotes(rest.substr(0, std::max<size_t>(utf8_length(rest), 1)))));
  }
}

}  // namespace

std::vector<SokobanLevel> split_sokoban(std::string_view text) {
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  std::vector<SokobanLevel> levels;
  SokobanLevel level;
  std::string_view caption;
  const auto finish = [&] {
    // A line of #s or *s with nobody in it only decorates a comment.
    if (level.rows.size() >= 3 || !cells_with(level, "@+").empty()) levels.push_back(std::move(level));
    level = {};
  };
  const std::vector<std::string_view> lines = split_lines(text);
  const auto is_blank = [&](size_t index) { return index >= lines.size() || trim(lines[index]).empty(); };
  bool follows_level = false;
  for (size_t index = 0; index < lines.size(); ++index) {
    const std::string_view line = without_trailing_space(lines[index]);
    if (is_board_row(line) || (!level.rows.empty() && is_damaged_row(line))) {
      if (level.rows.empty()) level = {title_in(std::exchange(caption, {})), static_cast<int>(index + 1)};
      level.rows.emplace_back(line);
      follows_level = true;
      continue;
    }
    // Some collections put the title right under the level, and a blank line after that.
    const bool is_footer = !level.rows.empty() && is_blank(index + 1);
    finish();
    follows_level = follows_level && !line.empty();
    if (follows_level && !levels.empty() && (is_footer || lowercase(line.substr(0, 6)) == "title:")) {
      levels.back().title = title_in(line);
    } else if (!line.empty()) {
      caption = line;
    }
  }
  finish();
  return levels;
}

Reading read_sokoban(const SokobanLevel& level) {
  Reading reading;
  Spec& spec = reading.spec;
  const auto fault = [&](std::string_view message) {
    reading.diagnostics.error(fmt::format("the level at line {}", level.first_line), message);
  };
  size_t width = 0;
  for (const std::string& row : level.rows) width = std::max(width, row.size());
  if (width > kMaxMapSide || level.rows.size() > kMaxMapSide) {
    fault(fmt::format("is {}x{}; the limit is {} each way", width, level.rows.size(), kMaxMapSide));
    return reading;
  }
  report_foreign_characters(level, reading.diagnostics);
  const std::vector<Pos> players = cells_with(level, "@+");
  const std::vector<Pos> boxes = cells_with(level, "$*");
  const std::vector<Pos> targets = cells_with(level, ".*+");
  if (players.size() != 1)
    fault(fmt::format("has {} players; write exactly one @ or +, with no blank line between rows",
                      players.size()));
  if (targets.empty()) fault("has no target; mark at least one with .");
  if (1 + boxes.size() + targets.size() > kMaxEntities)
    fault(fmt::format("has more than the limit of {} boxes and targets", kMaxEntities - 1));
  if (reading.diagnostics.error_count > 0) return reading;

  spec.prompt = level.title.empty() ? "Sokoban" : "Sokoban: " + level.title;
  spec.mission = "Push a box onto every target";
  spec.width = static_cast<int>(width);
  spec.height = static_cast<int>(level.rows.size());
  spec.legend = {{'#', "wall", "brick", false, false, true}, {'.', "floor", "floor"}};
  spec.tiles.assign(spec.bounds().area(), kWallTile);
  spec.entities.push_back({"agent", "agent", "adventurer", kTransform | kHolder, players[0]});
  for (size_t i = 0; i < boxes.size(); ++i)
    spec.entities.push_back({fmt::format("box_{}", i + 1), "box", "crate", kTransform | kPushable, boxes[i]});
  for (size_t i = 0; i < targets.size(); ++i) {
    spec.rules.push_back(rule(Check::covered, {static_cast<int>(spec.entities.size())}));
    spec.entities.push_back({fmt::format("target_{}", i + 1), "target", "target", kTransform, targets[i]});
  }
  lay_floor(level, spec);
  return reading;
}

std::string write_sokoban(const Spec& spec) {
  MissingFeatures missing(spec);
  if (spec.movement != Movement::grid) missing.add("facing movement");
  if (spec.sight != Sight{}) missing.add("a partial view");
  if (!spec.fail_when.empty()) missing.add("fail_when rules");
  if (spec.max_steps) missing.add("max_steps");
  std::vector<std::string> rows(spec.height, std::string(spec.width, ' '));
  for (int cell = 0; cell < spec.bounds().area(); ++cell) {
    const Pos pos = spec.bounds().pos(cell);
    if (!spec.tile_at(pos).walkable) rows[pos.y][pos.x] = '#';
    if (spec.tile_at(pos).walkable && spec.tile_at(pos).deadly) missing.add("deadly terrain");
  }
  for (const Rule& rule : spec.rules) {
    const EntitySpec* target = rule.check == Check::covered ? &spec.entities[rule.entity(0)] : nullptr;
    if (target == nullptr || target->pos == kNowhere || target->has(kPushable | kHolder)) {
      missing.add(fmt::format("the rule \"{}\"", printable(describe(spec, rule), 80)));
    } else {
      rows[target->pos.y][target->pos.x] = '.';
    }
  }
  for (const EntitySpec& entity : spec.entities) {
    if (entity.has(kPickable | kOpenable | kContainer) || entity.pos == kNowhere) {
      missing.add(fmt::format("things of type {}", in_quotes(entity.type)));
      continue;
    }
    char& cell = rows[entity.pos.y][entity.pos.x];
    if (entity.is_agent()) {
      cell = cell == '.' ? '+' : '@';
    } else if (entity.has(kPushable)) {
      cell = cell == '.' ? '*' : '$';
    } else if (entity.has(kBlocking)) {
      cell = '#';
    }
  }
  if (!std::ranges::all_of(rows,
                           [](const std::string& row) { return row.front() == '#' && row.back() == '#'; })) {
    missing.add("a map with no wall around it");
  }
  missing.refuse("XSB");
  return join(rows, "\n") + "\n";
}

}  // namespace mcpworld
