#include "client/cli/reel.h"

#include <algorithm>
#include <cmath>

#include "client/cli/console.h"
#include "client/cli/progress_bar.h"
#include "client/cli/requests.h"
#include "client/cli/server_link.h"
#include "client/footage/files.h"
#include "fmt/core.h"

namespace kinema::cli {
namespace {

constexpr double kUsualSeconds = 2;

// Near 30, with a whole number of steps in each frame.
double UsualFps(double rate) {
  return rate / std::max(std::round(rate / 30), 1.0);
}

absl::StatusOr<uint64_t> LastStepOf(const Invocation& call, bool is_sequence,
                                    const v1::Session& session) {
  if (call.steps) return *call.steps;
  if (call.seconds) return StepsIn(*call.seconds, session);
  if (call.file.empty()) return session.step();
  return StepsIn(
      is_sequence ? call.from_seconds.value_or(0) + kUsualSeconds : 0, session);
}

absl::StatusOr<footage::Moments> MomentsOf(const Invocation& call,
                                           bool is_sequence,
                                           const v1::Session& session,
                                           double fps) {
  constexpr double kMostFrames = 1e7;
  const absl::StatusOr<uint64_t> last = LastStepOf(call, is_sequence, session);
  if (!last.ok()) return last.status();
  absl::StatusOr<uint64_t> first = is_sequence ? session.first_step() : *last;
  if (call.from_seconds) first = StepsIn(*call.from_seconds, session);
  if (!first.ok()) return first.status();
  const auto seconds = [&](uint64_t step) {
    return static_cast<double>(step) / session.rate();
  };
  if (std::min(*first, *last) < session.first_step())
    return absl::OutOfRangeError(
        fmt::format("the history of {} goes back only to {:g} s",
                    session.name(), seconds(session.first_step())));
  if (*first > *last)
    return absl::OutOfRangeError(
        fmt::format("--from is after the end, which is at {:g} s; give --time",
                    seconds(*last)));
  const double interval = session.rate() / fps;
  const double count =
      std::floor(static_cast<double>(*last - *first) / interval + 1e-6) + 1;
  if (count > kMostFrames)
    return absl::InvalidArgumentError(fmt::format(
        "that is {:g} frames, and the most is {:.0f}", count, kMostFrames));
  return footage::Moments{static_cast<double>(*first), interval,
                          static_cast<size_t>(count)};
}

void NoteSurprises(const Invocation& call, bool is_sequence, const Reel& reel) {
  if (is_sequence && !call.file.empty() && !call.seconds && !call.steps)
    Report(
        fmt::format("that is {:g} s at {:g} frames a second; --time and --fps "
                    "say otherwise",
                    kUsualSeconds, reel.fps));
  const footage::OutputName output(call.output);
  const std::filesystem::path next =
      output.folder() / output.Name(reel.moments.count);
  if (std::error_code ignored; output.is_numbered() && exists(next, ignored))
    Report(
        fmt::format("warning: {} and any after it are left from before, and "
                    "would play as part of this sequence",
                    next.string()));
}

}  // namespace

absl::Status WithReel(const Invocation& call, bool is_sequence,
                      const std::function<absl::Status(Reel&)>& work) {
  const auto start = [&](const sdk::Client& client,
                         const v1::Session& session) {
    const double fps = call.rate > 0 ? call.rate : UsualFps(session.rate());
    const absl::StatusOr<footage::Moments> moments =
        MomentsOf(call, is_sequence, session, fps);
    if (!moments.ok()) return moments.status();
    const auto run = [&](const v1::Session& source, bool own) {
      Reel reel = {{client, source, own}, *moments, fps};
      reel.options.mutable_nodes()->Add(call.nodes.begin(), call.nodes.end());
      absl::Status status = work(reel);
      if (status.ok()) NoteSurprises(call, is_sequence, reel);
      ReportWarning(reel.footage.session());
      return status;
    };
    if (!call.file.empty()) return run(session, /*own=*/true);
    if (moments->At(moments->count - 1) <
        static_cast<double>(session.last_step()) + 1e-4)
      return run(session, /*own=*/false);
    return WithPassingFork(client, session,
                           [&](const sdk::Client&, const v1::Session& fork) {
                             return run(fork, /*own=*/true);
                           });
  };
  if (!call.file.empty()) return WithPassingSession(call, start);
  Invocation shared = call;
  // They are the renderer's.
  shared.threads.reset();
  return WithServer(
      shared, Fallback::kUsualPort, [&](const ServerLink& server) {
        const absl::StatusOr<v1::Session> session =
            GetSession(server.client, call.session);
        return session.ok() ? start(server.client, *session) : session.status();
      });
}

FrameProgress::~FrameProgress() { ShowProgress(""); }

void FrameProgress::Show(double frames_done) {
  const std::chrono::milliseconds interval(CanShowProgress() ? 200 : 30'000);
  const std::scoped_lock lock(mutex_);
  const Clock::time_point now = Clock::now();
  if (began_ == Clock::time_point()) began_ = shown_ = now;
  if (now - shown_ < interval) return;
  shown_ = now;
  const std::string line =
      FrameProgressLine(frames_done, frames_,
                        std::chrono::duration<double>(now - began_).count());
  CanShowProgress() ? ShowProgress(line) : Report(line);
}

}  // namespace kinema::cli
