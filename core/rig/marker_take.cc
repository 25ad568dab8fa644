#include "core/rig/marker_take.h"

#include <algorithm>

#include "core/geometry/tessellation.h"

namespace kinema {

void AddMarkers(const MarkerTake& take, float radius, Rig& rig,
                ClipKeys& clip) {
  Mesh ball = Tessellate({.radius = radius}, 8);
  for (const Vec3 point : ball.positions)
    ball.normals.push_back(Normalized(point));
  const RigPart part = {.mesh = std::make_shared<const Mesh>(ball),
                        .runs = {{static_cast<uint32_t>(ball.triangles.size()),
                                  {.color = {1, 0.85F, 0.2F, 1}}}}};
  std::vector<float> every(take.frame_count());
  for (size_t frame = 0; frame < every.size(); ++frame)
    every[frame] = static_cast<float>(static_cast<double>(frame) / take.rate);
  const auto times =
      std::make_shared<const std::vector<float>>(std::move(every));
  clip.duration = std::max(clip.duration, times->back());

  for (int marker = 0; marker < take.labels.size(); ++marker) {
    const int joint = rig.skeleton.size();
    Channel path = {.target = joint, .times = times};
    Channel seen = {.path = Channel::Path::kScale,
                    .target = joint,
                    .interpolation = Channel::Interpolation::kStep,
                    .times = times};
    // While it is unseen it waits where it will be seen next, or was last.
    size_t next = 0;
    Vec3 place, first;
    for (size_t frame = 0; frame < times->size(); ++frame) {
      for (next = std::max(next, frame);
           next < times->size() && !IsFinite(take.Frame(next)[marker]);)
        ++next;
      if (next < times->size()) place = take.Frame(next)[marker];
      if (frame == 0) first = place;
      path.values.insert(path.values.end(), {place.x, place.y, place.z});
      seen.values.insert(seen.values.end(), 3, next == frame ? 1 : 0);
    }
    clip.channels.push_back(std::move(path));
    if (std::ranges::count(seen.values, 0) > 0)
      clip.channels.push_back(std::move(seen));
    rig.skeleton.names.Add(take.labels[marker]);
    rig.skeleton.parents.push_back(kNoJoint);
    rig.skeleton.rest.push_back({first});
    rig.skeleton.tips.emplace_back();
    if (radius > 0) rig.parts.emplace_back(part).joint = joint;
  }
}

}  // namespace kinema
