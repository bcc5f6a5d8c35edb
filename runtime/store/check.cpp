#include "runtime/store/check.h"

#include <fmt/format.h>

#include <algorithm>

#include "runtime/base/text.h"
#include "runtime/store/database.h"
#include "runtime/store/history.h"
#include "runtime/store/listing.h"
#include "runtime/store/store.h"
#include "runtime/store/worlds.h"
#include "runtime/world/step.h"

namespace mcpworld {
namespace {

// Reports what stops `work`, so that the check can go on with the next thing.
template <typename Work>
void attempt(std::string_view place, Diagnostics& faults, const Work& work) {
  try {
    work();
  } catch (const DamageError& error) {
    faults.error(place, error.cause());
  } catch (const InputError& error) {
    faults.error(place, printable(error.what(), 300));
  }
}

// Each gives a row of text for each fault.
constexpr std::string_view kFileChecks[] = {
    "SELECT * FROM pragma_integrity_check WHERE integrity_check <> 'ok'",
    R"(SELECT count(*) || ' rows of ' || "table" || ' refer to missing ' || parent
       FROM pragma_foreign_key_check GROUP BY "table", parent)",
    "SELECT 'the configuration of run ' || name || ' is not JSON' FROM runs WHERE NOT "
    "json_valid(configuration)",
    R"(SELECT 'task ' || task || ' of run ' || run || ' has broken metrics, or an episode of another world'
       FROM run_tasks t JOIN episodes e ON id = episode WHERE t.world <> e.world OR NOT json_valid(ifnull(metrics, 0)))",
};

void check_file(Store& store, Diagnostics& faults) {
  for (const std::string_view sql : kFileChecks) {
    attempt("file", faults, [&] {
      const Database::Reader reader = store.database().read();
      for (Query row = reader->query(sql); row.next();) {
        for (const std::string_view line : split_lines(row.view(0))) {
          if (!line.starts_with("***")) faults.error("file", printable(line, 300));
        }
      }
    });
  }
}

void check_world(const WorldRecord& record) {
  const World world = world_of(record);
  if (record.width != world.spec.width || record.height != world.spec.height ||
      record.agents != std::ssize(world.agents) || record.prompt != world.spec.prompt) {
    throw DamageError("its row does not agree with its spec");
  }
  for (const std::string* json : {&record.difficulty, &record.brief, &record.ignored, &record.design_log}) {
    if (!json->empty() && !Json::try_parse(*json)) throw DamageError("a column of JSON cannot be read");
  }
  const Plan plan = plan_of(record, world);
  if (record.proved && replay(world, plan).status != Status::won) throw DamageError("its plan does not win");
}

void check_episode(Store& store, const std::string& handle, std::string_view place, Diagnostics& faults) {
  const Seat seat = store.open(handle);
  const Handles handles = episode_handles(store, seat);
  if (std::ranges::count(handles.seats, "") > 0) faults.error(place, "a seat is missing");
  for (const std::string& fault : confirm_episode(store, seat)) faults.error(place, fault);
}

}  // namespace

CheckReport check_store(Store& store, const std::function<void(int64_t done, int64_t total)>& progress) {
  CheckReport report;
  Diagnostics& faults = report.faults;
  Totals totals;
  attempt("file", faults, [&] { totals = count_all(store); });
  const auto count = [&](int64_t& counter) {
    ++counter;
    if (progress) progress(report.worlds + report.episodes, totals.worlds + totals.episodes);
  };
  check_file(store, faults);
  attempt("worlds", faults, [&] {
    for_each_world(store, [&](const std::string& id) {
      attempt("world " + printable(id, 64), faults, [&] { check_world(read_world_record(store, id)); });
      count(report.worlds);
    });
  });
  attempt("episodes", faults, [&] {
    for_each_episode(store, {}, [&](const std::string& handle) {
      const std::string place = "episode " + printable(handle, 64);
      attempt(place, faults, [&] { check_episode(store, handle, place, faults); });
      count(report.episodes);
    });
  });
  return report;
}

}  // namespace mcpworld
