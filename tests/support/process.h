// Programs that a test starts. The waits have a limit only so that a hang fails
// with a message: none says how fast anything should be.

#ifndef KINEMA_TESTS_SUPPORT_PROCESS_H_
#define KINEMA_TESTS_SUPPORT_PROCESS_H_

#include <sys/types.h>

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <ostream>
#include <string>
#include <string_view>
#include <vector>

#include "tests/support/files.h"

namespace kinema::test {

using Words = std::vector<std::string>;

struct Launch {
  std::filesystem::path folder;
  // Added to PATH and a few more of the test's own variables.
  std::map<std::string, std::string> environment;
  std::string input;
  // Descriptors to use in place of the files that Process reads.
  std::optional<int> output;
  std::optional<int> errors;
};

struct Outcome {
  // The exit status, or minus the signal that ended it.
  int status = 0;
  std::string output;
  std::string errors;
};
std::ostream& operator<<(std::ostream& out, const Outcome& outcome);

// Returns once `done` does, or throws.
void Await(std::string_view what, const std::function<bool()>& done);

// Leads a process group, and is killed with the object or the test program.
class Process {
 public:
  explicit Process(Words command, const Launch& launch = {});
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  pid_t id() const { return pid_; }
  std::string output() const;
  std::string errors() const;
  bool HasEnded();

  // The rest of the first whole line, on either stream, that holds `text`.
  std::string AwaitLine(std::string_view text);
  // To the whole group, as a terminal sends it.
  void Signal(int signal) const;
  Outcome Wait();

 private:
  TemporaryFolder streams_;
  pid_t pid_ = -1;
  std::optional<int> status_;
};

}  // namespace kinema::test

#endif  // KINEMA_TESTS_SUPPORT_PROCESS_H_
