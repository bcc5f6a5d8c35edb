// A file that is written piece by piece. Each call throws Error unless it has succeeded.
#pragma once

#include <cstdio>
#include <string>
#include <string_view>

namespace mcpworld {

class OutputFile {
 public:
  // "-" is standard output.
  explicit OutputFile(std::string path);
  ~OutputFile();
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;

  void write(std::string_view bytes);
  // Call it last: the destructor cannot report a failure.
  void flush();

 private:
  void require(bool success) const;

  std::string path_;
  std::FILE* file_;
};

}  // namespace mcpworld
