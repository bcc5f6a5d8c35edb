// Lines over file descriptors, for both ends of the stdio transport.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "runtime/base/json.h"

namespace mcpworld::mcp {

class LineReader {
 public:
  struct Line {
    std::string_view text;  // valid until the next call
    bool too_long = false;  // the text has been thrown away
    Json id;                // of a message that was too long
  };

  LineReader(int descriptor, size_t max_bytes) : descriptor_(descriptor), max_bytes_(max_bytes) {}

  // The next line that is not blank; empty at the end of the input.
  std::optional<Line> next();
  // Whether `next` has something to go on with, waiting up to this long for it.
  bool ready(int milliseconds) const;

 private:
  bool fill();

  int descriptor_;
  size_t max_bytes_;
  std::string buffer_;
  size_t start_ = 0;
  size_t end_ = 0;
};

// False when the other end is gone.
bool write_all(int descriptor, std::string_view bytes);

// Whether any of poll's `events`, an error or a hang-up came in time. -1 waits for ever.
bool wait_for_events(int descriptor, short events, int milliseconds);

}  // namespace mcpworld::mcp
