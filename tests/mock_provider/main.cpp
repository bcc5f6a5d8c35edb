// The mock provider as a program: prints its address, and serves until standard input closes.
#include <cstdio>
#include <exception>

#include "tests/mock_provider/mock_provider.h"

int main(int argc, char** argv) try {
  if (argc != 4) {
    std::fputs("usage: mock-provider anthropic|gemini|openai SCRIPT_JSON KEY\n", stderr);
    return 2;
  }
  const mcpworld::test::MockProvider mock(argv[1], argv[2], argv[3]);
  std::puts(mock.url().c_str());
  std::fflush(stdout);
  while (std::getchar() != EOF) {
  }
} catch (const std::exception& error) {
  std::fprintf(stderr, "mock-provider: %s\n", error.what());
  return 2;
}
