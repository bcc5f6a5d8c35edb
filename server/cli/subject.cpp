#include "server/cli/subject.h"

#include <fmt/format.h>

#include <filesystem>

#include "runtime/base/file.h"
#include "runtime/base/text.h"
#include "runtime/formats/world_reader.h"
#include "runtime/store/history.h"
#include "runtime/store/listing.h"
#include "tools/examples.h"

namespace mcpworld::cli {
namespace {

Subject from_source(const std::string& text, const SubjectOptions& options) {
  Reading reading = read_world(text, options.level);
  reading.diagnostics.throw_if_errors();
  return {.world = std::make_shared<const World>(std::move(reading.spec))};
}

Subject from_store(const SubjectOptions& options) {
  Subject subject{.store = open_store(options.database)};
  Store& store = *subject.store;
  std::optional<std::string> id = find_world_id(store, options.name);
  const std::optional<std::string> handle = find_episode_handle(store, options.name);
  if (id && handle) {
    throw InputError(
        fmt::format("{} is the start of both a world's id and an episode's handle; give more of it",
                    in_quotes(options.name)));
  }
  if (!id && !handle) throw_unknown_subject(options.name);
  if (handle) subject.seat = store.open(*handle);
  subject.world = handle ? subject.seat->world : store.world(*id);
  subject.record = read_world_record(store, handle ? subject.seat->world_id : *id);
  return subject;
}

}  // namespace

Option declare_subject_options(Command& command, SubjectOptions& options) {
  command.option("--level", options.level, "Which level of a Sokoban file, from 0").value_name("N");
  command.option("--tick", options.tick, "Of an episode: the moment to take (default: the latest)")
      .value_name("N");
  declare_database_options(command, options.database);
  return command.option(
      "WHAT", options.name,
      "A world file, an example's name, a world's id or an episode's handle (or its start)");
}

Subject resolve_subject(const SubjectOptions& options) {
  const std::optional<std::string> source = read_world_source(options.name);
  Subject subject = source ? from_source(*source, options) : from_store(options);
  if (subject.seat) {
    subject.state = options.tick ? replay_episode(*subject.store, *subject.seat, options.tick)
                                 : subject.store->snapshot(*subject.seat)->state;
  } else if (options.tick.value_or(0) != 0) {
    throw InputError(fmt::format("{} is a world, which has no ticks; give --tick with an episode's handle",
                                 in_quotes(options.name)));
  } else {
    subject.state = subject.world->start;
  }
  return subject;
}

std::optional<std::string> read_world_source(const std::string& name) {
  std::error_code ignored;
  const std::filesystem::file_status status = std::filesystem::status(name, ignored);
  if (name == "-" || (exists(status) && !is_directory(status))) return read_text_file(name);
  const std::optional<std::string_view> example = tools::find_example(lowercase(name));
  return example ? std::optional(std::string(*example)) : std::nullopt;
}

void throw_unknown_subject(const std::string& name) {
  throw InputError(
      fmt::format("{} is no file, example, stored world or episode; `mcp-world list` shows what is stored, "
                  "and the nearest "
                  "example is {}",
                  in_quotes(name), in_quotes(nearest_word(name, names_in(tools::examples())))));
}

}  // namespace mcpworld::cli
