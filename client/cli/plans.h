// What `render` and `export` have been asked for.

#ifndef KINEMA_CLIENT_CLI_PLANS_H_
#define KINEMA_CLIENT_CLI_PLANS_H_

#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "client/cli/invocation.h"
#include "client/export/formats.h"
#include "client/render/settings.h"

namespace kinema::cli {

struct RenderPlan {
  render::Settings settings;
  bool is_sequence = false;
  bool surfaces = true;
  // As a share of a frame.
  double shutter = 0;
  std::string camera;
  // Azimuth and elevation, in degrees.
  std::optional<footage::Vec2> angles;
  std::optional<footage::Vec3> eye, target;
};

struct ExportPlan {
  exporting::Format format;
  bool is_sequence = true;
  bool surfaces = true;
  bool points = false;
};

// An error is a complaint about the command line.
absl::StatusOr<RenderPlan> RenderPlanOf(const Invocation& call);
absl::StatusOr<ExportPlan> ExportPlanOf(const Invocation& call);

}  // namespace kinema::cli

#endif  // KINEMA_CLIENT_CLI_PLANS_H_
