// Hashes, unguessable values and base64.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace mcpworld {

std::string sha256_hex(std::string_view bytes);

// From the operating system's generator: 2 * `bytes` hex digits, and a seed up to kMaxSeed.
std::string random_hex(size_t bytes);
uint64_t random_seed();

// Compares secrets in a time that does not show where they differ.
bool secrets_equal(std::string_view a, std::string_view b);

std::string base64_encode(std::string_view bytes);
std::optional<std::string> base64_decode(std::string_view text);

}  // namespace mcpworld
