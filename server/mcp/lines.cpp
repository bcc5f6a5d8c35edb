#include "server/mcp/lines.h"

#include <poll.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <utility>

#include "runtime/base/text.h"
#include "server/mcp/outline.h"

namespace mcpworld::mcp {

std::optional<LineReader::Line> LineReader::next() {
  size_t searched = 0;
  std::optional<Outline> skipped;
  while (true) {
    const std::string_view pending(buffer_.data() + start_, end_ - start_);
    const size_t newline = pending.find('\n', searched);
    if (newline != std::string_view::npos) {
      start_ += newline + 1;
      searched = 0;
      const std::string_view text = trim(pending.substr(0, newline));
      if (skipped || text.size() > max_bytes_)
        return Line{.too_long = true, .id = skipped.value_or(Outline()).add(text).id()};
      if (text.empty()) continue;
      return Line{text};
    }
    searched = pending.size();
    if (skipped || pending.size() > max_bytes_ + 1) {  // one more for the CR of a CRLF
      skipped = skipped.value_or(Outline()).add(pending);
      start_ = end_;
      searched = 0;
    }
    if (fill()) continue;
    if (start_ == end_ && !skipped) return std::nullopt;
    buffer_[end_++] = '\n';  // the last line may lack its own
  }
}

bool LineReader::fill() {
  constexpr size_t kChunk = size_t{64} << 10;
  if (start_ > 0) std::memmove(buffer_.data(), buffer_.data() + start_, end_ - start_);
  end_ -= std::exchange(start_, 0);
  if (end_ == 0 && buffer_.size() > 16 * kChunk) std::string().swap(buffer_);
  if (buffer_.size() < end_ + kChunk) buffer_.resize(end_ + kChunk);
  while (true) {
    const ssize_t count = read(descriptor_, buffer_.data() + end_, kChunk);
    if (count > 0) end_ += count;
    if (count >= 0 || (errno != EINTR && errno != EAGAIN)) return count > 0;
    if (errno == EAGAIN) wait_for_events(descriptor_, POLLIN, -1);
  }
}

bool LineReader::ready(int milliseconds) const {
  return start_ < end_ || wait_for_events(descriptor_, POLLIN, milliseconds);
}

bool write_all(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = write(descriptor, bytes.data(), bytes.size());
    if (count >= 0) {
      bytes.remove_prefix(count);
    } else if (errno == EAGAIN) {
      wait_for_events(descriptor, POLLOUT, -1);
    } else if (errno != EINTR) {
      return false;
    }
  }
  return true;
}

bool wait_for_events(int descriptor, short events, int milliseconds) {
  pollfd watched{.fd = descriptor, .events = events};
  return poll(&watched, 1, milliseconds) > 0;
}

}  // namespace mcpworld::mcp
