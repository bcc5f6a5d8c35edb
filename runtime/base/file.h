#pragma once

#include <string>
#include <string_view>

namespace mcpworld {

// The most that one message or input file may hold.
inline constexpr size_t kMaxInputBytes = size_t{8} << 20;

// "-" is standard input. Throws InputError when the file is unreadable or larger than `max_bytes`.
std::string read_file(const std::string& path, size_t max_bytes = kMaxInputBytes);
// The same for UTF-8 text, without its byte order mark.
std::string read_text_file(const std::string& path, size_t max_bytes = kMaxInputBytes);

// "-" is standard output. Throws Error unless every byte was written.
void write_file(const std::string& path, std::string_view bytes);

}  // namespace mcpworld
