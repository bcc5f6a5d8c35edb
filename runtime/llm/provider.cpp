#include "runtime/llm/provider.h"

namespace mcpworld::llm {

std::span<const Provider> providers() {
  static const Provider kProviders[] = {
      {"anthropic",
       &kAnthropicFormat,
       "https://api.anthropic.com",
       "ANTHROPIC_BASE_URL",
       {"ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN"},
       true},
      {"gemini",
       &kGeminiFormat,
       "https://generativelanguage.googleapis.com",
       "GOOGLE_GEMINI_BASE_URL",
       {"GOOGLE_API_KEY", "GEMINI_API_KEY"},
       true},
      {"openai", &kOpenAiFormat, "https://api.openai.com/v1", "OPENAI_BASE_URL", {"OPENAI_API_KEY"}, true},
      {"openrouter", &kCompatibleFormat, "https://openrouter.ai/api/v1", "", {"OPENROUTER_API_KEY"}, true},
      {"ollama", &kCompatibleFormat, "http://127.0.0.1:11434/v1", "", {"OLLAMA_API_KEY"}, false},
      {"sglang", &kCompatibleFormat, "http://127.0.0.1:30000/v1", "", {"SGLANG_API_KEY"}, false},
      {"vllm", &kCompatibleFormat, "http://127.0.0.1:8000/v1", "", {"VLLM_API_KEY"}, false},
      {"llamacpp", &kCompatibleFormat, "http://127.0.0.1:8080/v1", "", {"LLAMA_API_KEY"}, false},
      {"local", &kCompatibleFormat, "", "", {"LOCAL_API_KEY"}, false},
  };
  return kProviders;
}

int64_t token_count(const Json& value) {
  constexpr int64_t kMostPlausible = int64_t{1} << 32;  // so that sums cannot overflow
  const int64_t count = value.integer().value_or(0);
  return count < 0 || count > kMostPlausible ? 0 : count;
}

}  // namespace mcpworld::llm
