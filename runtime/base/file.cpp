#include "runtime/base/file.h"

#include <fmt/format.h>

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <memory>

#include "runtime/base/error.h"
#include "runtime/base/output_file.h"
#include "runtime/base/text.h"

namespace mcpworld {
namespace {

struct CloseUnlessStandard {
  void operator()(std::FILE* file) const {
    if (file != stdin) std::fclose(file);
  }
};
using OpenFile = std::unique_ptr<std::FILE, CloseUnlessStandard>;

}  // namespace

std::string read_file(const std::string& path, size_t max_bytes) {
  const OpenFile file(path == "-" ? stdin : std::fopen(path.c_str(), "rb"));
  std::string bytes;
  char block[1 << 16];
  while (file) {
    const size_t count = std::fread(block, 1, sizeof block, file.get());
    if (count == 0) break;
    bytes.append(block, count);
    if (bytes.size() > max_bytes) {
      throw InputError(fmt::format("{}: larger than the limit of {} bytes; split or shrink it",
                                   printable(path), max_bytes));
    }
  }
  if (!file || std::ferror(file.get()) != 0) {
    throw InputError(fmt::format("{}: cannot be read: {}", printable(path), std::strerror(errno)));
  }
  return bytes;
}

std::string read_text_file(const std::string& path, size_t max_bytes) {
  std::string text = read_file(path, max_bytes);
  if (text.find('\0') != std::string::npos) {
    throw InputError(fmt::format("{}: is UTF-16 or not text; save it as UTF-8", printable(path)));
  }
  if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
  return text;
}

void write_file(const std::string& path, std::string_view bytes) {
  OutputFile file(path);
  file.write(bytes);
  file.flush();
}

}  // namespace mcpworld
