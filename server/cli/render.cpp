// mcp-world render: a world or an episode as PNG or GIF, and the catalog's contact sheet.
#include <fmt/format.h>
#include <unistd.h>

#include <filesystem>

#include "runtime/base/file.h"
#include "runtime/base/text.h"
#include "runtime/formats/calls.h"
#include "runtime/render/animation.h"
#include "runtime/render/png.h"
#include "runtime/render/route.h"
#include "runtime/render/sheets.h"
#include "runtime/store/history.h"
#include "runtime/verify/verify.h"
#include "server/cli/catalog_option.h"
#include "server/cli/commands.h"
#include "server/cli/subject.h"

namespace mcpworld::cli {
namespace {

struct Options {
  SubjectOptions subject;
  CatalogOption catalog;
  std::string out;
  std::string format;
  std::string agent;
  int tile = 0;
  int frame_milliseconds = AnimationOptions().frame_milliseconds;
  int64_t budget = kDefaultBudget;
  bool plan = false;
  bool sheet = false;
};

std::string format_of(const Options& options) {
  if (!options.format.empty()) return options.format;
  const std::string name = lowercase(options.out);
  if (name.ends_with(".gif")) return "gif";
  if (name.ends_with(".png") || name.empty() || name == "-") return "png";
  throw InputError(fmt::format("cannot tell the format of {}; end it in .png or .gif, or give --format",
                               in_quotes(options.out)));
}

std::string destination(const Options& options, const std::string& format) {
  if (options.out == "-" && isatty(STDOUT_FILENO) != 0) {
    throw InputError("a picture cannot be written to a terminal; name a file with -o");
  }
  if (!options.out.empty()) return options.out;
  std::string name = "picture." + format;
  if (std::filesystem::exists(name)) {
    throw InputError(fmt::format("{0} exists; name another file with -o, or replace it with -o {0}", name));
  }
  return name;
}

EntityId viewer_named(const World& world, const std::string& id) {
  if (id.empty()) return kNoEntity;
  std::vector<std::string_view> ids;
  for (const EntityId agent : world.agents) {
    if (world.entity(agent).id == id) return agent;
    ids.emplace_back(world.entity(agent).id);
  }
  throw InputError("--agent: " + unknown_word("agent", id, ids));
}

Plan winning_plan(const Subject& subject, int64_t budget) {
  if (subject.record) {
    if (!subject.record->proved)
      throw InputError("this world was stored unproved, so it has no plan to draw");
    return read_plan(*subject.world, Json::parse(subject.record->plan));
  }
  Report report =
      verify(subject.world->spec, {.search = {.budget = budget}, .gates = false, .difficulty = false});
  if (!report.valid()) throw InputError("this world has no plan to draw:\n" + describe_faults(report));
  return std::move(report.solution.plan);
}

std::string draw(const Options& options, bool animated) {
  const Subject subject = resolve_subject(options.subject);
  const World& world = *subject.world;
  AnimationOptions style{.picture = {.tile = options.tile},
                         .viewer = viewer_named(world, options.agent),
                         .frame_milliseconds = options.frame_milliseconds};
  if (options.plan) style.picture.plan = winning_plan(subject, options.budget);
  if (!animated) {
    View view = look(world, subject.state, style.viewer);
    if (!subject.seat && subject.state.tick == 0) lay_crossings(world, style.picture.plan, view);
    return view_png(world, view, style.picture);
  }
  if (!subject.seat) {
    return plan_gif(world, world.start,
                    options.plan ? style.picture.plan : winning_plan(subject, options.budget), style);
  }
  Plan played;
  for (const Round& round : read_rounds(*subject.store, *subject.seat, 0, subject.state.tick)) {
    played.insert(played.end(), round.actions.begin(), round.actions.end());
  }
  return plan_gif(world, replay_episode(*subject.store, *subject.seat, 0), played, style);
}

int run(const Options& options) {
  options.catalog.apply();
  const std::string format = format_of(options);
  if (options.sheet && format != "png") throw InputError("the contact sheet is a PNG; end its name in .png");
  if (!options.sheet && options.subject.name.empty()) {
    throw InputError(
        "name what to draw: a world file, an example, a world's id or an episode; or give --sheet");
  }
  const std::string path = destination(options, format);
  write_file(path, options.sheet ? encode_png(contact_sheet()) : draw(options, format == "gif"));
  if (path != "-") fmt::print("{}\n", printable(path));
  return 0;
}

void declare(Command& command) {
  const auto options = std::make_shared<Options>();
  const Option what = declare_subject_options(command, options->subject);
  command.option("-o,--out,--output", options->out, "The .png or .gif to write, or - (default: picture.png)")
      .value_name("FILE");
  command.option("--format", options->format, "Instead of the file's ending").one_of({"png", "gif"});
  command.option("--agent", options->agent, "Show only what this agent sees").value_name("ID");
  command.flag("--plan", options->plan, "Draw the route of the winning plan");
  command.option("--budget", options->budget, "States that the search for a file's plan may visit")
      .value_name("N")
      .range(1, kMaxBudget);
  command.option("--tile", options->tile, "Pixels to a cell (default: by the map's size)")
      .value_name("N")
      .range(1, kMaxTilePixels);
  command.option("--frame-ms", options->frame_milliseconds, "How long a GIF shows each tick")
      .value_name("N")
      .range(20, 10'000);
  command.flag("--sheet", options->sheet, "Draw every asset of the catalog instead").excludes(what);
  options->catalog.declare(command);
  command.footer(
      "A GIF plays an episode up to --tick, or a world's winning plan.\n\n"
      "Examples:\n"
      "  mcp-world render world.json --plan -o world.png\n"
      "  mcp-world render EPISODE -o episode.gif\n"
      "  mcp-world render --sheet -o sheet.png");
  command.on_run([options] { return run(*options); });
}

const RegisterCommand kRender("render", "Draw a world or an episode as PNG or animated GIF", declare);

}  // namespace
}  // namespace mcpworld::cli
