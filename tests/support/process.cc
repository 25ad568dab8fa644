#include "tests/support/process.h"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <cstdlib>
#include <stdexcept>
#include <thread>

namespace kinema::test {
namespace {

std::vector<char*> Pointers(Words& words) {
  std::vector<char*> pointers;
  for (std::string& word : words) pointers.push_back(word.data());
  pointers.push_back(nullptr);
  return pointers;
}

// Nothing of the user's server, display or proxy gets through.
Words Environment(std::map<std::string, std::string> variables) {
  for (const char* name : {"PATH", "LD_LIBRARY_PATH", "ASAN_OPTIONS"}) {
    if (const char* value = std::getenv(name)) variables.emplace(name, value);
  }
  Words words;
  for (const auto& [name, value] : variables) {
    words.emplace_back(name).append("=").append(value);
  }
  return words;
}

}  // namespace

std::ostream& operator<<(std::ostream& out, const Outcome& outcome) {
  return out << "status " << outcome.status
             << "\noutput: " << outcome.output.substr(0, 2000)
             << "\nerrors: " << outcome.errors.substr(0, 2000);
}

void Await(std::string_view what, const std::function<bool()>& done) {
  const auto limit = std::chrono::steady_clock::now() + std::chrono::minutes(2);
  while (!done()) {
    if (std::chrono::steady_clock::now() > limit) {
      throw std::runtime_error("gave up waiting for " + std::string(what));
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(3));
  }
}

Process::Process(Words command, const Launch& launch) {
  Words environment = Environment(launch.environment);
  const std::vector<char*> argv = Pointers(command);
  const std::vector<char*> envp = Pointers(environment);
  const std::filesystem::path input = streams_.Write("input", launch.input);
  const std::filesystem::path output = streams_.Write("output", "");
  const std::filesystem::path errors = streams_.Write("errors", "");
  pid_ = fork();
  if (pid_ < 0) throw std::runtime_error("cannot start " + command[0]);
  if (pid_ > 0) {
    setpgid(pid_, pid_);
    return;
  }
  setpgid(0, 0);
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  std::signal(SIGHUP, SIG_DFL);
  dup2(open(input.c_str(), O_RDONLY), STDIN_FILENO);
  dup2(launch.output.value_or(open(output.c_str(), O_WRONLY)), STDOUT_FILENO);
  dup2(launch.errors.value_or(open(errors.c_str(), O_WRONLY)), STDERR_FILENO);
  closefrom(STDERR_FILENO + 1);
  if (launch.folder.empty() || chdir(launch.folder.c_str()) == 0) {
    execvpe(argv[0], argv.data(), envp.data());
  }
  _exit(127);
}

Process::~Process() {
  if (HasEnded()) return;
  Signal(SIGKILL);
  waitpid(pid_, nullptr, 0);
}

std::string Process::output() const {
  return ReadFile(streams_.path() / "output").value();
}

std::string Process::errors() const {
  return ReadFile(streams_.path() / "errors").value();
}

bool Process::HasEnded() {
  int status = 0;
  if (!status_ && waitpid(pid_, &status, WNOHANG) == pid_) {
    status_ = WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
  }
  return status_.has_value();
}

std::string Process::AwaitLine(std::string_view text) {
  std::string rest;
  Await(text, [&] {
    const bool ended = HasEnded();
    for (const std::string& stream : {output(), errors()}) {
      const size_t start = stream.find(text);
      const size_t end = stream.find('\n', start);
      if (end == std::string::npos) continue;
      rest = stream.substr(start + text.size(), end - start - text.size());
      return true;
    }
    if (!ended) return false;
    throw std::runtime_error("it ended without printing \"" +
                             std::string(text) + "\": " + errors());
  });
  return rest;
}

void Process::Signal(int signal) const {
  if (!status_) kill(-pid_, signal);
}

Outcome Process::Wait() {
  Await("a program to end", [this] { return HasEnded(); });
  return {*status_, output(), errors()};
}

}  // namespace kinema::test
