#include "runtime/store/episode.h"

#include "runtime/base/digest.h"

namespace mcpworld {

std::string public_name(std::string_view handle) { return sha256_hex(handle).substr(0, 16); }

}  // namespace mcpworld
