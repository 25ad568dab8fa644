// Ties a program's life to that of its owner. A small process stands between
// them and reads a pipe that only the owner holds, so however the owner ends,
// `kill -9` included, something is left to end the program and tidy up.

#ifndef KINEMA_CLIENT_SDK_INTERNAL_KEEPER_H_
#define KINEMA_CLIENT_SDK_INTERNAL_KEEPER_H_

#include <sys/types.h>

#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"

namespace kinema::sdk {

class Keeper {
 public:
  struct Charge {
    // The program's path and its arguments.
    std::vector<std::string> command;
    // Files and empty folders to remove afterwards, in order.
    std::vector<std::string> leftovers;
  };

  static absl::StatusOr<std::unique_ptr<Keeper>> Start(Charge charge);

  Keeper(const Keeper&) = delete;
  Keeper& operator=(const Keeper&) = delete;
  // Kills the program, and returns when it and its leftovers are gone.
  ~Keeper();

  // A pipe from the program's standard output.
  int output() const { return output_; }
  // The last lines of its standard error.
  std::string ErrorTail() const;

 private:
  Keeper() = default;

  pid_t pid_ = -1;
  int lifeline_ = -1;
  int output_ = -1;
  int errors_ = -1;
};

}  // namespace kinema::sdk

#endif  // KINEMA_CLIENT_SDK_INTERNAL_KEEPER_H_
