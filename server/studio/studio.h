// The Studio: the operator's web page, and the requests behind it.
//
//   web/         the page, compiled in; it knows no rule of the game
//   api.h        what the page may ask, a file for each group
//   timeline.h   an episode, or a world's plan, at any tick
//   runner.h     agents at play, each an mcp-play process
//
// It shows plans, hidden cells and handles, so everything lies under a secret first path segment. A
// cookie would not do: browsers send a host's cookies to every one of its ports.
#pragma once

#include <memory>
#include <string>

#include "runtime/design/design.h"
#include "runtime/store/store.h"
#include "server/mcp/listener.h"

namespace mcpworld::studio {

struct Settings {
  std::string database;  // its name, for the page to show
  DesignOptions design;  // the model that may design and play
  std::string player;    // the path of mcp-play
};

struct Context;

class Studio {
 public:
  // Throws InputError for a model that cannot be opened.
  Studio(Store& store, Settings settings);
  // Stops the agents that are playing.
  ~Studio();

  // "/SECRET/": where the page is.
  const std::string& home() const { return home_; }

  // For a Listener on loopback, which has checked Host and Origin.
  mcp::HttpResponse answer(const mcp::HttpRequest& request);

 private:
  mcp::HttpResponse route(const mcp::HttpRequest& request);

  std::string home_;
  std::unique_ptr<Context> context_;
};

}  // namespace mcpworld::studio
