// Progress on a terminal. Elsewhere these show nothing.

#ifndef KINEMA_CLIENT_CLI_PROGRESS_BAR_H_
#define KINEMA_CLIENT_CLI_PROGRESS_BAR_H_

#include <cstdint>
#include <string>
#include <string_view>
#include <thread>

#include "client/sdk/client.h"

namespace kinema::cli {

// Such as `[=====     ]  50%  step 30 of 60, 4 s left`.
std::string StepProgressLine(uint64_t done, uint64_t total,
                             double elapsed_seconds);

// The same for work that is counted in frames, of which `done` need not be
// whole.
std::string FrameProgressLine(double done, uint64_t total,
                              double elapsed_seconds);

void ShowUploadProgress(std::string_view name, uint64_t received,
                        uint64_t size);

// While it lives, shows how far a session has come through `steps` more.
class StepProgressBar {
 public:
  StepProgressBar(const sdk::Client& client, const v1::Session& start,
                  uint64_t steps);

 private:
  std::jthread poller_;
};

}  // namespace kinema::cli

#endif  // KINEMA_CLIENT_CLI_PROGRESS_BAR_H_
