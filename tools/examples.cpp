#include "tools/examples.h"

#include "runtime/base/embedded.h"

namespace mcpworld::tools {

std::vector<Example> examples() {
  constexpr std::string_view kFolder = "catalog/worlds/";
  std::vector<Example> all;
  for (const EmbeddedFile& file : embedded_files(kFolder)) {
    const std::string_view name = file.path.substr(kFolder.size());
    all.push_back({name.substr(0, name.rfind('.')), file.text});
  }
  return all;
}

std::optional<std::string_view> find_example(std::string_view name) {
  for (const Example& example : examples()) {
    if (example.name == name) return example.text;
  }
  return std::nullopt;
}

}  // namespace mcpworld::tools
