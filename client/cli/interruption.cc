#include "client/cli/interruption.h"

#include <unistd.h>

#include <condition_variable>
#include <csignal>
#include <mutex>
#include <thread>

namespace kinema::cli {
namespace {

using Clock = std::chrono::steady_clock;

// `timeout` and a closing terminal each send two signals at once.
constexpr std::chrono::milliseconds kSameInterruption(500);

sigset_t StopSignals() {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGINT);
  sigaddset(&signals, SIGTERM);
  // Under nohup a hang-up stays ignored.
  struct sigaction hang_up = {};
  sigaction(SIGHUP, nullptr, &hang_up);
  if (hang_up.sa_handler != SIG_IGN) sigaddset(&signals, SIGHUP);
  return signals;
}

std::stop_token Listen() {
  const sigset_t signals = StopSignals();
  // Threads inherit the mask, so only the one below takes these signals.
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  const std::stop_source source;
  std::thread([signals, source] {
    int signal = 0;
    sigwait(&signals, &signal);
    const Clock::time_point first = Clock::now();
    source.request_stop();
    while (sigwait(&signals, &signal) == 0) {
      if (Clock::now() - first > kSameInterruption) _exit(1);
    }
  }).detach();
  return source.get_token();
}

}  // namespace

std::stop_token Interruption() {
  static const std::stop_token token = Listen();
  return token;
}

bool SleepUnless(const std::stop_token& stop, std::chrono::milliseconds time) {
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any().wait_for(lock, stop, time,
                                         [] { return false; });
  return !stop.stop_requested();
}

}  // namespace kinema::cli
