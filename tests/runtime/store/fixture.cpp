#include "tests/runtime/store/fixture.h"

#include <sqlite3.h>

#include "runtime/store/check.h"

namespace mcpworld::test {

WorldRecord corridor(const std::string& extra) {
  const World world =
      sketch({"#######", "#.....#", "#######"},
             "{'id':'agent','asset':'adventurer','x':1,'y':1}, {'id':'gem','asset':'gem','x':4,'y':1},"
             "{'id':'box','asset':'crate','components':['container','openable'],'x':5,'y':1},"
             "{'id':'key','asset':'key','inside':'box'}",
             "{'check':'is_held','args':['gem']}", extra);
  return make_world_record(world, Plan{kRight, kRight, action_on(Verb::pick, 1)}, true);
}

WorldRecord pair_world(const std::string& extra) {
  const World world =
      sketch({"######", "#....#", "######"},
             "{'id':'ann','asset':'robot','x':2,'y':1}, {'id':'bob','asset':'robot','x':4,'y':1}",
             "{'check':'at','args':['ann',3,1]}", extra);
  return make_world_record(world, Plan{kRight, kWait}, true);
}

Seat begin(Store& store, const WorldRecord& record) {
  add_world(store, record);
  return store.open(store.start_episode(record.id).handle);
}

std::vector<Seat> begin_seats(Store& store, const WorldRecord& record) {
  add_world(store, record);
  const Handles handles = store.start_episode(record.id);
  if (handles.seats.empty()) return {store.open(handles.handle)};
  std::vector<Seat> seats;
  seats.reserve(handles.seats.size());
  for (const std::string& handle : handles.seats) seats.push_back(store.open(handle));
  return seats;
}

Played play(Store& store, const Seat& seat, const std::vector<Action>& actions, std::optional<int> tick) {
  return store.play(seat, {actions, tick});
}

std::vector<std::string> faults_of(Store& store) { return check_store(store).faults.errors; }

std::vector<std::string> sql(const std::string& path, const std::string& statements) {
  sqlite3* handle = nullptr;
  sqlite3_open(path.c_str(), &handle);
  std::vector<std::string> rows;
  const auto collect = [](void* into, int count, char** values, char**) {
    std::string& row = static_cast<std::vector<std::string>*>(into)->emplace_back();
    for (int column = 0; column < count; ++column)
      row.append(column > 0 ? "|" : "").append(values[column] ? values[column] : "");
    return 0;
  };
  EXPECT_EQ(sqlite3_exec(handle, statements.c_str(), collect, &rows, nullptr), SQLITE_OK)
      << sqlite3_errmsg(handle);
  sqlite3_close(handle);
  return rows;
}

std::string error_of(const std::function<void()>& work) {
  try {
    work();
  } catch (const Error& error) {
    return error.what();
  }
  return "nothing was thrown";
}

}  // namespace mcpworld::test
