#include <memory>

#include "client/cli/commands.h"
#include "client/cli/console.h"
#include "client/cli/plans.h"
#include "client/cli/reel.h"

namespace kinema::cli {

absl::Status Export(const Invocation& call) {
  const absl::StatusOr<ExportPlan> plan = ExportPlanOf(call);
  if (!plan.ok()) return plan.status();
  return WithReel(call, plan->is_sequence, [&](Reel& reel) {
    exporting::Job job(footage::OutputName(call.output),
                       {reel.fps, reel.moments.count, plan->points});
    std::unique_ptr<exporting::Writer> writer = plan->format.open(job);
    if (!job.status().ok()) return job.status();
    reel.options.set_surfaces(plan->surfaces);
    // Only these bring the velocities in a volume.
    reel.options.set_vertices(plan->points || job.output().suffix() == ".pvd");
    FrameProgress progress(reel.moments.count);
    size_t frame = 0;
    job.Fail(reel.footage.Read(
        reel.moments, 0, reel.options,
        [&](const footage::Snapshot& now, const footage::Snapshot*) {
          writer->Add(frame++, now);
          progress.Show(static_cast<double>(frame));
          return job.status();
        }));
    if (job.status().ok()) writer->Finish();
    writer.reset();
    if (!job.status().ok()) return job.status();
    for (const std::string& warning : job.Warnings())
      Report("warning: " + warning);
    return job.staging().Commit();
  });
}

}  // namespace kinema::cli
