// A stand-in for a model provider on loopback. It rejects what the real service would, and answers
// the rest from a script, with signed thinking in every reply. It shares no code with runtime/llm.
//
// A script is a JSON array with an entry for each accepted request:
//   {"text": "...", "calls": [{"tool": "move", "arguments": {...}}], "ending": "cut_off" or "refused"}
//   {"status": 429, "message": "...", "headers": {"Retry-After": "1"}}
//   {"body": "exactly these bytes"}, with or without a status
//   {"hang": true}
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "runtime/base/json.h"

namespace mcpworld::test {

// The usage that every reply reports.
inline constexpr int kMockInputTokens = 100;
inline constexpr int kMockCachedTokens = 60;
inline constexpr int kMockOutputTokens = 20;

class MockProvider {
 public:
  // `format` is anthropic, gemini or openai. With an empty `key`, none is asked for.
  MockProvider(std::string_view format, std::string_view script, std::string key = "");
  ~MockProvider();
  MockProvider(const MockProvider&) = delete;
  MockProvider& operator=(const MockProvider&) = delete;

  // Without a path.
  std::string url() const;
  // The body of each request so far, the rejected ones included.
  std::vector<Json> requests() const;

 private:
  struct Server;
  std::unique_ptr<Server> server_;
};

// Removes every provider's key and address from this process's environment, so that no test can
// use the developer's own.
void clear_provider_variables();

}  // namespace mcpworld::test
