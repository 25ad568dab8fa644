#include "server/scene/strand_compiler.h"

#include <algorithm>
#include <cmath>
#include <memory>
#include <utility>
#include <vector>

#include "core/motion/path.h"
#include "core/soft/strands/hair.h"
#include "server/scene/soft_reader.h"

namespace kinema::scene {
namespace {

// A rope has a bundle of sixteen lanes to itself.
constexpr uint64_t kBytesPerRopeSegment = 2500, kBytesPerGuideSegment = 600;
constexpr uint64_t kBytesPerDrawnPoint = 64;

absl::StatusOr<std::vector<ShapeSample>> SampleScalp(const v1::Hair& given,
                                                     size_t count,
                                                     Random& random,
                                                     CompileContext& context,
                                                     const Node& node) {
  // The region must be at least about this share of the shape.
  constexpr size_t kMostTriesForEach = 200;
  std::optional<Region> region;
  if (given.has_region()) {
    KINEMA_ASSIGN_OR_RETURN(
        region, InField("hair.region", ReadRegion(given.region(), context)));
  }
  const Shape shape = node.shape->At(
      PropertyValues(std::make_shared<const PropertyTable>(node.properties)));
  const ShapeSampler sampler(shape.surface, false);
  std::vector<ShapeSample> samples;
  for (size_t tries = 0; samples.size() < count; ++tries) {
    if (tries > kMostTriesForEach * (samples.size() + 50)) {
      return InField("hair.region",
                     Invalid("holds too little of the shape's surface"));
    }
    const ShapeSample sample = sampler.Sample(shape, random);
    if (!region || region->Holds(sample.point)) samples.push_back(sample);
  }
  return samples;
}

}  // namespace

absl::Status CompileRope(const v1::Node& source, CompileContext& context,
                         Node& node) {
  constexpr double kUsualSegment = 0.05;
  if (!source.has_rope()) return absl::OkStatus();
  const v1::Rope& given = source.rope();
  SoftReader read("rope", source, context, node);
  KINEMA_RETURN_IF_ERROR(read.CheckAlone());
  if (!node.shape || !node.shape->path) {
    return InField("rope", Invalid("needs a curve as its shape"));
  }
  const Path& path = *node.shape->path;
  if (path.closed())
    return InField("shape.curve.closed", Invalid("a rope needs two ends"));
  if (path.length() < 1e-6)
    return InField("shape.curve", Invalid("has no length for a rope"));
  const double length = given.has_length()
                            ? read.Number("length", given.length(), kPositive)
                            : path.length();
  const auto segments = static_cast<uint32_t>(
      given.has_segments()
          ? read.Number("segments", given.segments(), {1, 1e5})
          : std::clamp(std::round(length / kUsualSegment), 8.0, 200.0));
  KINEMA_RETURN_IF_ERROR(read.status());
  KINEMA_RETURN_IF_ERROR(read.Reserve(
      "segments", segments, kBytesPerRopeSegment, "segments of rope"));
  std::vector<Vec3> points;
  double drawn = 0;
  for (uint32_t i = 0; i <= segments; ++i) {
    points.push_back(
        path.At(path.length() * i / segments).point.position.Rounded());
    if (i > 0) drawn += Distance(points[i - 1], points[i]);
  }
  if (drawn < 1e-3 * path.length()) {
    return InField("rope.segments", Invalid("are too few to follow the curve"));
  }

  auto rope =
      std::make_shared<soft::Rope>(std::move(points), node.shape->radius);
  if (given.has_length()) rope->slackness = static_cast<float>(length / drawn);
  rope->is_slack = given.has_length() && !given.pins().empty();
  rope->density = read.Property("linear_density", given.has_linear_density(),
                                given.linear_density(), 0.1, kPositive);
  const double density = given.has_linear_density() && read.status().ok()
                             ? given.linear_density()
                             : 0.1;
  rope->stretch_stiffness =
      read.Property("stretch_stiffness", given.has_stretch_stiffness(),
                    given.stretch_stiffness(),
                    std::min(1e6 * density, kLargestNumber), kPositive);
  rope->bend_stiffness =
      read.Property("bend_stiffness", given.has_bend_stiffness(),
                    given.bend_stiffness(), 0.005 * density);
  if (given.has_twist_stiffness()) {
    rope->twist_stiffness =
        read.Property("twist_stiffness", true, given.twist_stiffness(), 0);
  }
  rope->keeps_shape = given.keeps_shape();
  rope->damping =
      read.Property("damping", given.has_damping(), given.damping(), 1);
  rope->drag = read.Property("drag", true, given.drag(), 0);
  rope->self_collision = given.self_collision();
  read.ReadCommon(given, 0.5, *rope);
  read.ReadPins(given.pins(), {}, *rope);
  return read.Finish(std::move(rope));
}

absl::Status CompileHair(const v1::Node& source, CompileContext& context,
                         Node& node) {
  // No step has this number, so no other stream of the node's is the same.
  constexpr uint64_t kHairStream = UINT64_MAX - 1;
  constexpr size_t kCandidatesForGuide = 16;
  if (!source.has_hair()) return absl::OkStatus();
  const v1::Hair& given = source.hair();
  SoftReader read("hair", source, context, node);
  KINEMA_RETURN_IF_ERROR(read.CheckAlone());
  if (!node.shape || node.shape->kind == ShapeKind::kPlane) {
    return InField(
        "hair",
        Invalid("needs a shape to grow on, other than an endless plane"));
  }
  const uint32_t strands = given.has_strands() ? given.strands() : 10000;
  const uint32_t guides = given.has_guides() ? given.guides() : 256;
  read.Number("guides", guides, {.min = 1});
  const soft::HairStyle style = {
      .segments = static_cast<uint32_t>(read.Number(
          "segments", given.has_segments() ? given.segments() : 10, {1, 64})),
      .length = read.Number(
          "length", given.has_length() ? given.length() : 0.25, {.min = 1e-4}),
      .length_variation = read.Number(
          "length_variation",
          given.has_length_variation() ? given.length_variation() : 0.15,
          kZeroToOne),
      .curl_radius =
          read.Number("curl_radius", given.curl_radius(), kNonNegative),
      .comb = read.Vector("comb", given.comb())};
  KINEMA_RETURN_IF_ERROR(read.status());
  if (const float most = style.length / style.segments;
      style.curl_radius > most) {
    read.Warn("curl_radius",
              fmt::format(
                  "cannot be more than a segment, {:.3g}, and is taken as that",
                  most));
  }
  const double size = style.segments + 1;
  KINEMA_RETURN_IF_ERROR(read.Reserve(
      "guides", guides * size, kBytesPerGuideSegment, "points of guides"));
  KINEMA_RETURN_IF_ERROR(read.Reserve("strands", strands * size,
                                      kBytesPerDrawnPoint, "points of hair"));
  Random random = context.RandomFor(node.id, kHairStream, 0);
  KINEMA_ASSIGN_OR_RETURN(
      const auto candidates,
      SampleScalp(given, guides * kCandidatesForGuide, random, context, node));
  KINEMA_ASSIGN_OR_RETURN(const auto roots,
                          SampleScalp(given, strands, random, context, node));

  auto hair =
      std::make_shared<soft::Hair>(style, candidates, guides, roots, random);
  hair->clumping = read.Property("clumping", given.has_clumping(),
                                 given.clumping(), 0.3, kZeroToOne);
  hair->radius =
      read.Property("radius", given.has_radius(), given.radius(), 1e-4);
  hair->density = read.Property("linear_density", given.has_linear_density(),
                                given.linear_density(), 6.5e-6, kPositive);
  hair->bend_stiffness =
      read.Property("bend_stiffness", given.has_bend_stiffness(),
                    given.bend_stiffness(), 1e-8);
  hair->thickness = read.Property("thickness", given.has_thickness(),
                                  given.thickness(), 0.01, {.min = 1e-4});
  hair->drag = read.Property("drag", given.has_drag(), given.drag(), 4);
  read.ReadCommon(given, 0.2, *hair);
  return read.Finish(std::move(hair));
}

}  // namespace kinema::scene
