// --catalog DIR, for every command that reads, makes or draws worlds.
#pragma once

#include <string>

#include "runtime/base/options.h"

namespace mcpworld::cli {

class CatalogOption {
 public:
  // This object must outlive the run.
  void declare(Command& command);
  // Adds the folder's assets and sprites, if one was named. Call it first thing in the command's
  // action, before any other thread starts. Throws InputError.
  void apply() const;

 private:
  std::string folder_;
};

}  // namespace mcpworld::cli
