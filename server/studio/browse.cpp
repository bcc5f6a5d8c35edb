// What is in the database, and when that changes.
#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "runtime/base/embedded.h"
#include "runtime/base/text.h"
#include "runtime/store/database.h"
#include "runtime/store/listing.h"
#include "server/studio/api.h"
#include "tools/examples.h"

namespace mcpworld::studio {
namespace {

constexpr int kPageRows = 48;
constexpr int kLiveSeconds = 120;  // a model may think this long between two actions
constexpr auto kPollPause = std::chrono::milliseconds(25);
constexpr int kPollsPerRequest = 800;

// A row more than a page, to learn whether another follows.
Page page_of(const Request& request) {
  return {kPageRows + 1, number_parameter(request, "before", std::numeric_limits<int64_t>::max())};
}

template <typename Summary>
Response page_response(std::vector<Summary> rows) {
  JsonWriter out;
  out.begin_object();
  if (rows.size() > kPageRows) {
    rows.pop_back();
    out.field("next", rows.back().number);
  }
  out.begin_array("rows");
  for (const Summary& row : rows) write_summary(out, row);
  return object_response(out.end_array());
}

std::vector<EpisodeSummary> live_episodes(Store& store) {
  std::vector<EpisodeSummary> live = episodes_active_since(store, now_seconds() - kLiveSeconds, kPageRows);
  std::erase_if(live, [](const EpisodeSummary& episode) { return episode.status != Status::running; });
  return live;
}

std::optional<Status> status_parameter(const Request& request) {
  const std::string_view name = request.parameter("status");
  if (name.empty()) return std::nullopt;
  const auto* const found = std::ranges::find(kStatusNames, name);
  if (found == kStatusNames.end()) throw InputError(unknown_word("status", name, kStatusNames));
  return static_cast<Status>(found - kStatusNames.begin());
}

}  // namespace

Response get_about(Context& context, const Request&) {
  JsonWriter out;
  out.begin_object().field("version", version()).field("database", context.settings.database);
  // What follows an @ is an address, which may hold a password.
  const std::string& model = context.settings.design.model.model;
  out.field("model", model.substr(0, model.find('@')));
  out.key("difficulties").array(kDifficultyNames).begin_array("examples");
  for (const tools::Example& example : tools::examples()) out.value(example.name);
  return object_response(out.end_array());
}

Response get_changes(Context& context, const Request& request) {
  const auto mark_now = [&] {
    return fmt::format("{}.{}", change_mark(context.store), context.runner.changes());
  };
  std::string mark = mark_now();
  for (int poll = 0; mark == request.parameter("mark") && poll < kPollsPerRequest && !request.abandoned();
       ++poll) {
    std::this_thread::sleep_for(kPollPause);
    mark = mark_now();
  }
  const Totals totals = count_all(context.store);
  JsonWriter out;
  out.begin_object().field("mark", mark).field("worlds", totals.worlds).field("episodes", totals.episodes);
  out.begin_array("live");
  for (const EpisodeSummary& episode : live_episodes(context.store)) out.value(episode.handle);
  return object_response(out.end_array());
}

Response get_worlds(Context& context, const Request& request) {
  const std::string_view words = trim(request.parameter("containing"));
  return page_response(list_worlds(context.store, page_of(request), words));
}

Response get_episodes(Context& context, const Request& request) {
  if (flag_parameter(request, "live")) return page_response(live_episodes(context.store));
  const EpisodeFilter filter{.world = std::string(request.parameter("world")),
                             .status = status_parameter(request)};
  return page_response(list_episodes(context.store, page_of(request), filter));
}

}  // namespace mcpworld::studio
