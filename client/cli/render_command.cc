#include <algorithm>
#include <cmath>
#include <memory>
#include <optional>

#include "client/cli/commands.h"
#include "client/cli/console.h"
#include "client/cli/interruption.h"
#include "client/cli/plans.h"
#include "client/cli/reel.h"
#include "client/render/framing.h"
#include "client/render/picture_sink.h"
#include "client/render/renderer.h"
#include "tbb/global_control.h"
#include "tbb/info.h"

namespace kinema::cli {
namespace {

using footage::Snapshot;

// Says where each frame is seen from.
class Director {
 public:
  explicit Director(const RenderPlan& plan) : plan_(plan) {}

  // Looks through a sequence beforehand, unless a camera will do, so that one
  // view holds it all.
  absl::Status Scout(Reel& reel) {
    constexpr size_t kMostLooks = 12;
    const size_t looks = std::min(reel.moments.count, kMostLooks);
    if (looks < 2 || plan_.target || !plan_.camera.empty())
      return absl::OkStatus();
    footage::Moments moments = reel.moments;
    moments.interval *=
        static_cast<double>(moments.count - 1) / static_cast<double>(looks - 1);
    moments.count = looks;
    v1::FrameOptions options = reel.options;
    options.set_surfaces(false);
    bool has_camera = false;
    const absl::Status read = reel.footage.Read(
        moments, 0, options, [&](const Snapshot& now, const Snapshot*) {
          has_camera = !has_seen_ && UsesCameras() && now.frame.camera() != 0;
          if (has_camera) return absl::CancelledError();
          See(now);
          return absl::OkStatus();
        });
    return has_camera ? absl::OkStatus() : read;
  }

  absl::StatusOr<render::View> ViewOf(const Snapshot& snapshot) {
    if (UsesCameras()) {
      const auto through = render::ViewThrough(snapshot.frame, plan_.camera);
      if (!through.ok()) return through.status();
      if (const std::optional<render::View>& view = *through) return *view;
    }
    if (!has_seen_) See(snapshot);
    const footage::Box bounds = framing_.bounds();
    if (plan_.eye)
      return render::ViewFrom(
          *plan_.eye, plan_.target.value_or((bounds.min + bounds.max) / 2.0F));
    const footage::Vec2 angles = plan_.angles.value_or(footage::Vec2(30, 20));
    return framing_.Choose(angles.x, angles.y,
                           static_cast<float>(plan_.settings.width) /
                               static_cast<float>(plan_.settings.height));
  }

 private:
  bool UsesCameras() const { return !plan_.angles && !plan_.eye; }

  void See(const Snapshot& snapshot) {
    has_seen_ = true;
    framing_.See(snapshot.frame, footage::Flattener({}).Flatten(snapshot));
  }

  const RenderPlan& plan_;
  render::Framing framing_;
  bool has_seen_ = false;
};

absl::Status Shoot(const RenderPlan& plan, Reel& reel,
                   render::PictureSink& sink) {
  Director director(plan);
  if (absl::Status scouted = director.Scout(reel); !scouted.ok())
    return scouted;
  render::Renderer renderer(plan.settings);
  FrameProgress progress(reel.moments.count);
  double done = 0;
  absl::Status status = reel.footage.Read(
      reel.moments, plan.shutter * reel.moments.interval, reel.options,
      [&](const Snapshot& now, const Snapshot* earlier) {
        const absl::StatusOr<render::View> view = director.ViewOf(now);
        if (!view.ok()) return view.status();
        const render::Shot opening = {
            earlier, earlier == nullptr
                         ? *view
                         : director.ViewOf(*earlier).value_or(*view)};
        const absl::StatusOr<render::Picture> picture =
            renderer.Draw(opening, {&now, *view}, [&](double share) {
              progress.Show(done + share);
              return !Interruption().stop_requested();
            });
        ++done;
        return picture.ok() ? sink.Add(*picture) : picture.status();
      });
  for (const std::string& warning : renderer.warnings())
    Report("warning: " + warning);
  return status.ok() ? sink.Finish() : status;
}

}  // namespace

absl::Status Render(const Invocation& call) {
  const absl::StatusOr<RenderPlan> plan = RenderPlanOf(call);
  if (!plan.ok()) return plan.status();
  return WithReel(call, plan->is_sequence, [&](Reel& reel) {
    const tbb::global_control threads(
        tbb::global_control::max_allowed_parallelism,
        call.threads.value_or(tbb::info::default_concurrency()));
    const auto sink = render::PictureSink::Open(
        footage::OutputName(call.output), plan->settings, reel.fps);
    if (!sink.ok()) return sink.status();
    reel.options.set_surfaces(plan->surfaces);
    if (!plan->camera.empty() && !call.nodes.empty())
      reel.options.add_nodes(plan->camera);
    return Shoot(*plan, reel, **sink);
  });
}

}  // namespace kinema::cli
