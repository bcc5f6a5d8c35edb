// Small worlds and short cuts for the store's tests.
#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <functional>

#include "runtime/store/store.h"
#include "runtime/store/worlds.h"
#include "tests/support/paths.h"
#include "tests/support/sketch.h"

namespace mcpworld::test {

inline const Action kRight = move_action(Move::right);
inline const Action kLeft = move_action(Move::left);
inline const Action kUp = move_action(Move::up);
inline const Action kWait;

// Won by right, right and picking the gem. A key is shut in a box.
WorldRecord corridor(const std::string& extra = "");
// Ann and Bob; won when Ann goes right.
WorldRecord pair_world(const std::string& extra = "");

// Stores the world and opens a new episode of it.
Seat begin(Store& store, const WorldRecord& record);
std::vector<Seat> begin_seats(Store& store, const WorldRecord& record);
Played play(Store& store, const Seat& seat, const std::vector<Action>& actions,
            std::optional<int> tick = std::nullopt);
std::vector<std::string> faults_of(Store& store);

// Runs SQL as another program would. Gives "a|b" for each row.
std::vector<std::string> sql(const std::string& path, const std::string& statements);

// The message of the Error that `work` throws.
std::string error_of(const std::function<void()>& work);

class StoreFile : public testing::Test {
 protected:
  std::unique_ptr<Store> open(Access access = Access::write) const {
    return std::make_unique<Store>(StoreSettings{path_, Durability::process, access});
  }

  ScratchFolder folder_;
  std::string path_ = folder_.path("worlds.db");
};

}  // namespace mcpworld::test
