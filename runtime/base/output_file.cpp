#include "runtime/base/output_file.h"

#include <fmt/format.h>

#include <cerrno>
#include <cstring>

#include "runtime/base/error.h"
#include "runtime/base/text.h"

namespace mcpworld {

OutputFile::OutputFile(std::string path)
    : path_(std::move(path)), file_(path_ == "-" ? stdout : std::fopen(path_.c_str(), "wb")) {
  require(file_ != nullptr);
}

OutputFile::~OutputFile() {
  if (file_ != stdout) std::fclose(file_);
}

void OutputFile::write(std::string_view bytes) {
  require(std::fwrite(bytes.data(), 1, bytes.size(), file_) == bytes.size());
}

void OutputFile::flush() { require(std::fflush(file_) == 0); }

void OutputFile::require(bool success) const {
  if (!success) throw Error(fmt::format("{}: cannot be written: {}", printable(path_), std::strerror(errno)));
}

}  // namespace mcpworld
