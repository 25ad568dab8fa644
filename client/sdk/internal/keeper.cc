#include "client/sdk/internal/keeper.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <string_view>
#include <system_error>

#include "absl/strings/ascii.h"

namespace kinema::sdk {
namespace {

// The owner may have threads, so from here to Keep only calls that are safe in
// a signal handler may be made.

void Reap(pid_t pid) {
  while (waitpid(pid, nullptr, 0) < 0 && errno == EINTR) continue;
}

// Makes `streams` the standard three, and closes all else: another keeper's
// lifeline must not be held open here.
void KeepOnly(std::array<int, 3> streams) {
  for (int& stream : streams) stream = fcntl(stream, F_DUPFD, 3);
  for (int i = 0; i < 3; ++i) dup2(streams[i], i);
  closefrom(3);
}

[[noreturn]] void BecomeProgram(char* const* argv, pid_t keeper) {
  // For when the keeper is killed along with its owner.
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != keeper) _exit(1);
  sigset_t none;
  sigemptyset(&none);
  pthread_sigmask(SIG_SETMASK, &none, nullptr);
  execv(argv[0], argv);
  constexpr std::string_view kFailure = "it cannot be executed\n";
  [[maybe_unused]] const ssize_t written =
      write(STDERR_FILENO, kFailure.data(), kFailure.size());
  _exit(1);
}

[[noreturn]] void Keep(char* const* argv,
                       const std::vector<std::string>& leftovers,
                       std::array<int, 3> streams) {
  // Ctrl-C, and signals to the owner's group, are for the owner to act on.
  setsid();
  sigset_t all;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, nullptr);
  KeepOnly(streams);

  const pid_t keeper = getpid();
  const pid_t program = _Fork();
  if (program == 0) BecomeProgram(argv, keeper);
  // The owner sees the output end when the program does.
  close(STDOUT_FILENO);
  if (program > 0) {
    char byte = 0;
    while (read(STDIN_FILENO, &byte, 1) < 0 && errno == EINTR) continue;
    kill(program, SIGKILL);
    Reap(program);
  }
  for (const std::string& path : leftovers) {
    if (unlink(path.c_str()) != 0) rmdir(path.c_str());
  }
  _exit(0);
}

}  // namespace

absl::StatusOr<std::unique_ptr<Keeper>> Keeper::Start(Charge charge) {
  std::vector<char*> argv;
  argv.reserve(charge.command.size() + 1);
  for (std::string& word : charge.command) argv.push_back(word.data());
  argv.push_back(nullptr);

  std::unique_ptr<Keeper> keeper(new Keeper());
  std::array<int, 2> lifeline = {-1, -1};
  std::array<int, 2> output = {-1, -1};
  // A file, since a pipe that nobody reads would stall the program.
  keeper->errors_ = memfd_create("errors", MFD_CLOEXEC);
  if (keeper->errors_ >= 0 && pipe2(lifeline.data(), O_CLOEXEC) == 0 &&
      pipe2(output.data(), O_CLOEXEC) == 0) {
    keeper->pid_ = _Fork();
  }
  if (keeper->pid_ == 0) {
    Keep(argv.data(), charge.leftovers,
         {lifeline[0], output[1], keeper->errors_});
  }
  const int error = errno;
  keeper->lifeline_ = lifeline[1];
  keeper->output_ = output[0];
  for (const int theirs : {lifeline[0], output[1]}) {
    if (theirs >= 0) close(theirs);
  }
  if (keeper->pid_ > 0) return keeper;
  return absl::ResourceExhaustedError("cannot start " + charge.command[0] +
                                      ": " +
                                      std::generic_category().message(error));
}

Keeper::~Keeper() {
  for (const int descriptor : {lifeline_, output_, errors_}) {
    if (descriptor >= 0) close(descriptor);
  }
  if (pid_ > 0) Reap(pid_);
}

std::string Keeper::ErrorTail() const {
  constexpr off_t kMostBytes = 2000;
  struct stat file = {};
  if (fstat(errors_, &file) != 0) return "";
  const off_t start = std::max<off_t>(file.st_size - kMostBytes, 0);
  std::string tail(kMostBytes, '\0');
  tail.resize(
      std::max<ssize_t>(pread(errors_, tail.data(), tail.size(), start), 0));
  if (start > 0) tail.erase(0, tail.find('\n') + 1);
  absl::StripAsciiWhitespace(&tail);
  return tail;
}

}  // namespace kinema::sdk
