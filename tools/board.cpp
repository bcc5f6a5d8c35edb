#include "tools/board.h"

#include "runtime/base/embedded.h"

namespace mcpworld::tools {
namespace {

constexpr std::string_view kBoardUri = "ui://mcp-world/board";

}  // namespace

std::string board_tool_meta() {
  return JsonWriter()
      .begin_object()
      .begin_object("ui")
      .field("resourceUri", kBoardUri)
      .end_object()
      .end_object()
      .take();
}

mcp::Resource board_resource() {
  return {.uri = std::string(kBoardUri),
          .name = "board",
          .description = "The page that shows the result of show_board. It holds no game state.",
          .mime_type = "text/html;profile=mcp-app",
          .meta = R"({"ui":{"prefersBorder":true}})",
          .read = [] { return std::string(embedded_file("tools/board.html")); }};
}

}  // namespace mcpworld::tools
