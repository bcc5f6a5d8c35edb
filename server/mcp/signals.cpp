#include "server/mcp/signals.h"

#include <fcntl.h>
#include <pthread.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <thread>

namespace mcpworld::mcp {
namespace {

constexpr unsigned kSecondsToStop = 2;

std::atomic<bool> stop_requested = false;
int watched_input = -1;
int empty_input = -1;
pthread_t reading_thread;

// Swapping the descriptor, rather than only raising the flag, also ends a read that is about to start.
void on_stop_signal(int signal) {
  if (stop_requested.exchange(true)) return;
  alarm(kSecondsToStop);
  if (watched_input < 0) return;
  dup2(empty_input, watched_input);
  pthread_kill(reading_thread, signal);
}

// Reached when, say, a client has stopped reading. Whatever was answered is stored already.
void on_alarm(int) { _exit(0); }

void handle(int signal, void (*handler)(int)) {
  struct sigaction action {};
  action.sa_handler = handler;
  sigaction(signal, &action, nullptr);
}

}  // namespace

const std::atomic<bool>& catch_stop_signals(int input) {
  reading_thread = pthread_self();
  if (input >= 0) empty_input = open("/dev/null", O_RDONLY | O_CLOEXEC);
  watched_input = input;
  handle(SIGPIPE, SIG_IGN);
  handle(SIGALRM, on_alarm);
  for (const int signal : {SIGTERM, SIGINT, SIGHUP}) {
    struct sigaction before {};
    sigaction(signal, nullptr, &before);
    if (before.sa_handler != SIG_IGN || signal != SIGHUP) handle(signal, on_stop_signal);  // respects nohup
  }
  return stop_requested;
}

void wait_for_stop_signal() {
  const std::atomic<bool>& stop = catch_stop_signals();
  while (!stop) std::this_thread::sleep_for(std::chrono::milliseconds(50));
}

}  // namespace mcpworld::mcp
