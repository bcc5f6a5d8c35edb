#include "runtime/base/own_path.h"

#include <filesystem>

#ifdef __APPLE__
#include <mach-o/dyld.h>

#include <climits>
#endif

namespace mcpworld {

std::string own_program_path() {
#ifdef __APPLE__
  char path[PATH_MAX] = "";
  uint32_t size = sizeof path;
  _NSGetExecutablePath(path, &size);
#else
  const char* path = "/proc/self/exe";
#endif
  return std::filesystem::canonical(path).string();
}

}  // namespace mcpworld
