#include <fmt/format.h>

#include <filesystem>

#include "runtime/base/file.h"
#include "runtime/base/log.h"
#include "runtime/base/output_file.h"
#include "runtime/base/text.h"
#include "runtime/formats/scene.h"
#include "runtime/formats/sokoban.h"
#include "runtime/formats/spec_writer.h"
#include "server/cli/catalog_option.h"
#include "server/cli/commands.h"
#include "server/cli/episode_filter.h"
#include "server/cli/playback/transcript.h"
#include "server/cli/subject.h"

namespace mcpworld::cli {
namespace {

struct ExportOptions {
  SubjectOptions subject;
  CatalogOption catalog;
  EpisodeFilterOptions filter;
  std::string format;
  std::string out = "-";
  bool demonstrations = false;
};

using Sink = std::function<void(const Playthrough&)>;

void refuse_database_as_output(const ExportOptions& options) {
  for (const char* suffix : {"", "-wal", "-shm"}) {
    std::error_code ignored;
    if (std::filesystem::equivalent(options.out, database_path(options.subject.database) + suffix, ignored)) {
      throw InputError(fmt::format("--out: {} is the database; name another file", printable(options.out)));
    }
  }
}

std::string world_text(const Spec& spec, std::string_view format) {
  std::string text = format == "xsb"
                         ? write_sokoban(spec)
                         : Json::parse(format == "scene" ? write_scene(spec) : write_spec(spec)).pretty();
  if (!text.ends_with('\n')) text += '\n';
  return text;
}

void for_each_game(const Subject& subject, const ExportOptions& options, const Sink& sink) {
  Store& store = *subject.store;
  const auto demonstrate = [&](const std::string& id) {
    if (const std::optional<Playthrough> game = plan_playthrough(store, id)) sink(*game);
  };
  if (options.demonstrations)
    return subject.record ? demonstrate(subject.record->id) : for_each_world(store, demonstrate);
  if (subject.seat) return sink(episode_playthrough(store, *subject.seat, subject.state.tick));
  for_each_episode(store, options.filter.resolve(store, subject.record ? subject.record->id : ""),
                   [&](const std::string& handle) { sink(episode_playthrough(store, store.open(handle))); });
}

void export_games(const Subject& subject, const ExportOptions& options, bool as_chat) {
  if (!subject.store) {
    throw InputError(
        fmt::format("{} is not a stored world, so it has no episodes and no plan; give an id from "
                    "`mcp-world list`",
                    in_quotes(options.subject.name)));
  }
  if (options.filter.any() && (options.demonstrations || subject.seat)) {
    throw InputError(
        "--run and --status choose among episodes; leave them out with --demonstrations or a handle");
  }
  std::optional<OutputFile> out;  // opened late, so that a wrong option overwrites nothing
  for_each_game(subject, options, [&](const Playthrough& game) {
    if (!out) out.emplace(options.out);
    out->write(as_chat ? transcript_lines(game) : trajectory_line(game));
  });
  if (!out) {
    log_warning("there was nothing to export");
    out.emplace(options.out);
  }
  out->flush();
}

int run_export(const ExportOptions& options) {
  options.catalog.apply();
  refuse_database_as_output(options);
  const bool everything = options.subject.name.empty();
  const Subject subject =
      everything ? Subject{.store = open_store(options.subject.database)} : resolve_subject(options.subject);
  const bool means_play = everything || subject.seat || options.demonstrations || options.filter.any();
  const std::string format = !options.format.empty() ? options.format : means_play ? "jsonl" : "spec";
  if (format == "jsonl" || format == "chat") {
    export_games(subject, options, format == "chat");
  } else if (everything) {
    throw InputError(fmt::format(
        "--format {} writes one world; name it, as in `mcp-world export ID --format {}`", format, format));
  } else {
    write_file(options.out, world_text(subject.world->spec, format));
  }
  return 0;
}

void declare_export(Command& command) {
  const auto options = std::make_shared<ExportOptions>();
  declare_subject_options(command, options->subject);
  command
      .option(
          "--format", options->format,
          "A world as spec (its default), scene or xsb; play as jsonl (its default) or as chat transcripts")
      .one_of({"spec", "scene", "xsb", "jsonl", "chat"});
  command.flag("--demonstrations", options->demonstrations,
               "Export the solver's stored plans instead of episodes");
  options->filter.declare(command);
  command.option("-o,--out", options->out, "Where to write (default: standard output)").value_name("FILE");
  options->catalog.declare(command);
  command.footer(
      "Without WHAT, every episode is exported. Examples:\n"
      "  mcp-world export boxed_key --format scene\n"
      "  mcp-world export --status won -o won.jsonl\n"
      "  mcp-world export --demonstrations --format chat -o train.jsonl");
  command.on_run([options] { return run_export(*options); });
}

const RegisterCommand kExport("export", "Write a world, trajectories or chat transcripts for training",
                              declare_export);

}  // namespace
}  // namespace mcpworld::cli
