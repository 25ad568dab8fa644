#include <algorithm>

#include "core/deform/lattice.h"
#include "core/deform/patch.h"
#include "server/scene/made_shapes.h"

namespace kinema::scene {

void ReadPatch(DeformReader& read, const v1::Patch& given,
               deform::Reshaping& plan) {
  constexpr uint64_t kBytesPerSample = 600;
  auto patch = std::make_shared<deform::Patch>();
  patch->basis = ToBasis(given.basis());
  patch->counts = {4, 4};
  const int most =
      patch->basis == deform::Basis::kBezier ? deform::kMostBezierPoints : 256;
  if (given.has_resolution())
    patch->counts = {
        read.Count("patch.resolution.x", given.resolution().x(), 2, most),
        read.Count("patch.resolution.z", given.resolution().z(), 2, most)};
  Vec3 size = Vec3::All(1);
  if (given.has_size())
    size = {read.values().Number("patch.size.x", given.size().x(), kPositive),
            0,
            read.values().Number("patch.size.z", given.size().z(), kPositive)};
  deform::Points points =
      deform::LatticePoints({patch->counts[0], 1, patch->counts[1]}, size);
  if (!given.points().empty()) {
    if (std::cmp_not_equal(given.points_size(), points.size()) ||
        given.has_size())
      read.values().Fail("patch.points",
                         Invalid("must be {} by {}, as the `resolution` says, "
                                 "and stand in for the `size`",
                                 patch->counts[0], patch->counts[1]));
    points = read.Places("patch.points", given.points());
  }
  int segments = 8;
  for (const v1::PatchDetail& detail : given.details()) {
    const std::string path = Indexed("patch.details", patch->details.size());
    const int level = detail.has_level()
                          ? read.Count(path + ".level", detail.level(), 1, 6)
                          : 1;
    patch->details.push_back({level,
                              {read.Count(path + ".point.x", detail.point().x(),
                                          0, (patch->counts[0] - 1) << level),
                               read.Count(path + ".point.z", detail.point().z(),
                                          0, (patch->counts[1] - 1) << level)},
                              read.Vector(path + ".offset", detail.offset())});
    segments = std::max(segments, 4 << level);
  }
  std::ranges::stable_sort(patch->details, {}, &deform::Patch::Detail::level);
  if (given.has_segments())
    segments = read.Count("patch.segments", given.segments(), 1, 256);
  patch->samples = {(patch->counts[0] - 1) * segments + 1,
                    (patch->counts[1] - 1) * segments + 1};
  read.values().Fail(
      "patch", read.context().Reserve(
                   static_cast<double>(patch->samples[0]) * patch->samples[1],
                   kBytesPerSample, "vertices"));
  patch->controls = read.Controls("patch", std::move(points), given);
  if (read.ok()) plan.rest = {patch->RestMesh()};
  plan.source = std::move(patch);
}

}  // namespace kinema::scene
