// How a database file is opened, and how it can fail.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "runtime/base/error.h"

namespace mcpworld {

// What an answered action survives: loss of power, or only a crash of the process.
enum class Durability : uint8_t { full, process };
inline constexpr std::array<std::string_view, 2> kDurabilityNames = {"full", "process"};

// Writing creates a missing file, private to the user. Reading never does.
enum class Access : uint8_t { write, read };

inline constexpr std::string_view kInMemory = ":memory:";

struct StoreSettings {
  std::string path{kInMemory};
  Durability durability = Durability::full;
  Access access = Access::write;
};

// The file is foreign, newer, read-only, damaged or out of room; nothing was stored. Once the file
// is open the message no longer names its path, so a player may be shown it.
class StoreError : public Error {
 public:
  using Error::Error;
};

class DamageError : public StoreError {
 public:
  explicit DamageError(const std::string& cause)
      : StoreError("the database is damaged (" + cause +
                   "); restore a backup, or name another file with --db"),
        cause_(cause) {}
  const char* cause() const { return cause_.what(); }

 private:
  std::runtime_error cause_;  // a string that can be copied without throwing
};

}  // namespace mcpworld
