#include "clients/play/interrupt.h"

#include <csignal>
#include <initializer_list>

namespace mcpworld::play {
namespace {

std::atomic<bool> interrupted = false;

}  // namespace

const std::atomic<bool>& catch_interrupts() {
  struct sigaction action {};
  action.sa_handler = [](int) { interrupted = true; };
  action.sa_flags = SA_RESETHAND | SA_RESTART;
  for (const int signal : {SIGINT, SIGTERM}) sigaction(signal, &action, nullptr);
  return interrupted;
}

}  // namespace mcpworld::play
