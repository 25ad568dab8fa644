#include "client/cli/progress_bar.h"

#include <algorithm>
#include <chrono>
#include <cmath>

#include "client/cli/console.h"
#include "client/cli/interruption.h"
#include "fmt/core.h"

namespace kinema::cli {
namespace {

using Clock = std::chrono::steady_clock;

// Also how long work may take without a bar appearing.
constexpr std::chrono::milliseconds kRedrawInterval(200);

std::string Bar(uint64_t done, uint64_t total) {
  constexpr int kWidth = 24;
  const double share =
      done >= total ? 1
                    : static_cast<double>(done) / static_cast<double>(total);
  const std::string filled(static_cast<size_t>(share * kWidth), '=');
  return fmt::format("[{:{}}] {:3}%", filled, kWidth,
                     static_cast<int>(share * 100));
}

std::string Roughly(double seconds) {
  if (seconds < 100) return fmt::format("{:.0f} s", std::ceil(seconds));
  if (seconds < 6000) return fmt::format("{:.0f} min", seconds / 60);
  return fmt::format("{:.0f} h", seconds / 3600);
}

void Poll(const std::stop_token& stop, const sdk::Client& client,
          const v1::Session& start, uint64_t steps) {
  const Clock::time_point began = Clock::now();
  const sdk::Client poller = client.With({.stop = stop});
  v1::GetSessionRequest request;
  request.set_session(start.name());
  while (SleepUnless(stop, kRedrawInterval)) {
    const auto reply = poller.Get(request);
    if (!reply.ok()) break;
    const uint64_t step = std::max(reply->session().step(), start.step());
    const std::chrono::duration<double> elapsed = Clock::now() - began;
    ShowProgress(StepProgressLine(std::min(step - start.step(), steps), steps,
                                  elapsed.count()));
  }
  ShowProgress("");
}

}  // namespace

std::string StepProgressLine(uint64_t done, uint64_t total,
                             double elapsed_seconds) {
  std::string line =
      fmt::format("{}  step {} of {}", Bar(done, total), done, total);
  if (done == 0 || done >= total) return line;
  const double left = elapsed_seconds * static_cast<double>(total - done) /
                      static_cast<double>(done);
  return fmt::format("{}, {} left", line, Roughly(left));
}

std::string FrameProgressLine(double done, uint64_t total,
                              double elapsed_seconds) {
  constexpr uint64_t kParts = 1000;
  const double share = done / static_cast<double>(total);
  std::string line = Bar(static_cast<uint64_t>(share * kParts), kParts);
  if (total > 1)
    line +=
        fmt::format("  frame {} of {}",
                    std::min(static_cast<uint64_t>(done) + 1, total), total);
  if (share <= 0 || share >= 1) return line;
  return fmt::format("{}, {} left", line,
                     Roughly(elapsed_seconds * (1 - share) / share));
}

void ShowUploadProgress(std::string_view name, uint64_t received,
                        uint64_t size) {
  if (!CanShowProgress()) return;
  const bool under_way = received > 0 && received < size;
  ShowProgress(under_way
                   ? fmt::format("{}  uploading {}", Bar(received, size), name)
                   : "");
}

StepProgressBar::StepProgressBar(const sdk::Client& client,
                                 const v1::Session& start, uint64_t steps) {
  if (CanShowProgress()) poller_ = std::jthread(Poll, client, start, steps);
}

}  // namespace kinema::cli
