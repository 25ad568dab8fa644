#include "tests/examples/capped.h"

#include <execinfo.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <fstream>

#include "absl/debugging/symbolize.h"

namespace kinema::test {
namespace {

constexpr rlim_t kMostSeconds = 20;
constexpr rlim_t kMostNewBytes = rlim_t{1} << 30;

void PrintStackAndDie(int signal) {
  std::array<void*, 24> frames = {};
  const int depth = backtrace(frames.data(), frames.size());
  for (int i = 0; i < depth; ++i) {
    std::array<char, 512> name = {};
    if (absl::Symbolize(frames[i], name.data(), name.size()))
      dprintf(STDERR_FILENO, "    @ %s\n", name.data());
  }
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

void CapThisProcess() {
  rlim_t pages = 0;
  std::ifstream("/proc/self/statm") >> pages;
  const rlim_t bytes = pages * getpagesize() + kMostNewBytes;
  const rlimit space = {bytes, bytes};
  const rlimit time = {kMostSeconds, 2 * kMostSeconds};
  const rlimit no_core = {0, 0};
  if (setrlimit(RLIMIT_AS, &space) != 0 || setrlimit(RLIMIT_CPU, &time) != 0 ||
      setrlimit(RLIMIT_CORE, &no_core) != 0) {
    std::abort();
  }
  absl::InitializeSymbolizer("/proc/self/exe");
  // Its first call takes memory, which a handler may not.
  void* frame = nullptr;
  backtrace(&frame, 1);
  for (const int fatal : {SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGSEGV, SIGXCPU})
    std::signal(fatal, PrintStackAndDie);
}

// An exception ends it, with the stack of its throw.
void Serve(absl::FunctionRef<absl::StatusOr<std::string>()> work,
           int pipe_end) noexcept {
  CapThisProcess();
  const absl::StatusOr<std::string> result = work();
  const std::string text = result.ok() ? *result : result.status().ToString();
  FILE* out = fdopen(pipe_end, "w");
  std::fwrite(text.data(), 1, text.size(), out);
  std::_Exit(std::fclose(out) == 0 && result.ok() ? 0 : 1);
}

}  // namespace

absl::StatusOr<std::string> RunCapped(
    absl::FunctionRef<absl::StatusOr<std::string>()> work) {
  std::array<int, 2> ends = {};
  if (pipe(ends.data()) != 0) return absl::InternalError("no pipe");
  std::fflush(nullptr);
  const pid_t child = fork();
  if (child == 0) Serve(work, ends[1]);
  close(ends[1]);
  std::string text;
  std::array<char, 4096> chunk = {};
  for (ssize_t got = 0; (got = read(ends[0], chunk.data(), chunk.size())) > 0;)
    text.append(chunk.data(), got);
  close(ends[0]);
  int ending = 0;
  if (child < 0 || waitpid(child, &ending, 0) != child)
    return absl::InternalError("no child");
  if (WIFSIGNALED(ending)) {
    return absl::InternalError(WTERMSIG(ending) == SIGXCPU
                                   ? "it ran past the cap on processor time"
                                   : "it died of signal " +
                                         std::to_string(WTERMSIG(ending)));
  }
  if (WEXITSTATUS(ending) != 0) return absl::UnknownError(text);
  return text;
}

}  // namespace kinema::test
