#include "server/cli/catalog_option.h"

#include "runtime/render/pack.h"

namespace mcpworld::cli {

void CatalogOption::declare(Command& command) {
  command.option("--catalog", folder_, "Add or replace assets and sprites with those of a folder")
      .value_name("DIR");
}

void CatalogOption::apply() const {
  if (!folder_.empty()) load_pack(folder_);
}

}  // namespace mcpworld::cli
