#include <algorithm>

#include "core/deform/implicit/implicit.h"
#include "core/deform/implicit/sampling.h"
#include "server/scene/made_shapes.h"

namespace kinema::scene {
namespace {

using deform::ImplicitPart;
using ImplicitParts = google::protobuf::RepeatedPtrField<v1::ImplicitPart>;

constexpr float kUsualCells = 64;

void ReadImplicitPrimitive(DeformReader& read, const std::string& path,
                           const v1::ImplicitPart& given, NodeShape& shape) {
  const auto size = [&](const std::string& field, bool is_given, double value,
                        double usual) {
    return read.Number(JoinPath(path, field), is_given ? value : usual,
                       kNonNegative);
  };
  const auto tube = [&](ShapeKind kind, const std::string& name,
                        const auto& message, double radius) {
    return NodeShape{.kind = kind,
                     .radius = size(name + ".radius", message.has_radius(),
                                    message.radius(), radius),
                     .length = size(name + ".length", message.has_length(),
                                    message.length(), 2 * radius)};
  };
  shape.kind = ShapeKind::kPlane;
  if (given.has_sphere())
    shape = {.radius = size("sphere.radius", given.sphere().has_radius(),
                            given.sphere().radius(), 0.5)};
  if (given.has_capsule())
    shape = tube(ShapeKind::kCapsule, "capsule", given.capsule(), 0.25);
  if (given.has_cylinder())
    shape = tube(ShapeKind::kCylinder, "cylinder", given.cylinder(), 0.5);
  if (!given.has_box()) return;
  const std::string field = path + ".box.size";
  shape = {
      ShapeKind::kBox,
      read.table().AddExtent(
          field,
          given.box().has_size()
              ? read.values().Extent(field, given.box().size(), kNonNegative)
              : Vec3::All(1),
          kNonNegative)};
}

void ReadMetaballs(DeformReader& read, const std::string& path,
                   const v1::Metaballs& given, ImplicitPart& part) {
  constexpr int kMostBalls = 1024;
  if (given.balls().empty() || given.balls_size() > kMostBalls)
    return read.values().Fail(path + ".balls",
                              Invalid("takes from 1 to {}", kMostBalls));
  part.reach = read.Number(path + ".reach",
                           given.has_reach() ? given.reach() : 2, {1.1, 10});
  for (const v1::Metaball& ball : given.balls()) {
    const std::string own = Indexed(path + ".balls", part.balls.size());
    part.balls.push_back(
        {read.Vector(own + ".position", ball.position()),
         read.Number(own + ".radius", ball.has_radius() ? ball.radius() : 0.25,
                     kNonNegative),
         read.Number(own + ".strength",
                     ball.has_strength() ? ball.strength() : 1, {-100, 100})});
  }
}

void ReadSampledMesh(DeformReader& read, const std::string& path,
                     const v1::Mesh& given, ImplicitPart& part) {
  v1::Shape shape;
  *shape.mutable_mesh() = given;
  const Mesh mesh = read.MeshOf(path, shape, 1);
  if (read.ok() && (!IsClosed(mesh) || EnclosedVolume(mesh) == 0))
    read.values().Fail(path + ".mesh",
                       Invalid("is not closed, and so has no inside"));
  read.values().Fail(path + ".mesh",
                     read.context().Reserve(std::pow(kUsualCells + 6, 3),
                                            sizeof(float), "cells"));
  if (!read.ok()) return;
  const Bounds box = BoundsOf(mesh.positions);
  part.mesh = std::make_shared<const deform::SampledMesh>(
      mesh, box, box.size()[LargestAxis(box.size())] / kUsualCells);
}

// NOLINTNEXTLINE(misc-no-recursion): groups nest no deeper than a message may.
std::vector<ImplicitPart> ReadImplicitParts(DeformReader& read,
                                            const std::string& list,
                                            const ImplicitParts& given) {
  constexpr int kMostParts = 256;
  std::vector<ImplicitPart> parts;
  if (given.empty() || given.size() > kMostParts)
    read.values().Fail(list, Invalid("takes from 1 to {}", kMostParts));
  for (int i = 0; i < given.size() && read.ok(); ++i) {
    const v1::ImplicitPart& one = given[i];
    const std::string path = Indexed(list, i);
    const auto refuse = [&](bool is_wrong, const char* why) {
      if (is_wrong) read.values().Fail(path, Invalid("{}", why));
    };
    ImplicitPart& part = parts.emplace_back();
    part.operation = static_cast<ImplicitPart::Operation>(
        std::max<int>(one.operation(), 1) - 1);
    const bool blends = part.operation == ImplicitPart::Operation::kBlend,
               adds = part.operation == ImplicitPart::Operation::kUnion;
    refuse(one.kind_case() == v1::ImplicitPart::KIND_NOT_SET,
           "needs one of sphere, box, capsule, cylinder, plane, torus, "
           "metaballs, mesh and group");
    refuse(i == 0 && !adds,
           "is the first, so there is nothing for its operation to act on");
    refuse(one.has_plane() && (adds || blends),
           "is an endless plane, which can only `subtract` or `intersect`");
    refuse(one.has_amount() && !blends,
           "has an amount, which is only for `operation: blend`");
    part.placement = read.Placement(path, one);
    part.smoothness =
        read.Number(path + ".smoothness", one.smoothness(), kNonNegative);
    part.rounding =
        read.Number(path + ".rounding", one.rounding(), kNonNegative);
    part.shell = read.Number(path + ".shell", one.shell(), kNonNegative);
    if (blends)
      part.amount = read.Number(
          path + ".amount", one.has_amount() ? one.amount() : 0.5, kZeroToOne);
    if (one.has_torus()) {
      part.kind = ImplicitPart::Kind::kTorus;
      part.ring_radius = read.Number(
          path + ".torus.radius",
          one.torus().has_radius() ? one.torus().radius() : 0.5, kNonNegative);
      part.tube_radius = read.Number(
          path + ".torus.tube_radius",
          one.torus().has_tube_radius() ? one.torus().tube_radius() : 0.15,
          kNonNegative);
    } else if (one.has_metaballs()) {
      part.kind = ImplicitPart::Kind::kMetaballs;
      ReadMetaballs(read, path + ".metaballs", one.metaballs(), part);
    } else if (one.has_mesh()) {
      part.kind = ImplicitPart::Kind::kMesh;
      ReadSampledMesh(read, path, one.mesh(), part);
    } else if (one.has_group()) {
      part.kind = ImplicitPart::Kind::kGroup;
      part.parts =
          ReadImplicitParts(read, path + ".group.parts", one.group().parts());
    } else {
      ReadImplicitPrimitive(read, path, one, part.primitive);
    }
  }
  return parts;
}

// The least width of the parts that add to the solid.
// NOLINTNEXTLINE(misc-no-recursion): groups nest no deeper than a message may.
float ThinnestOf(std::span<const ImplicitPart> parts,
                 const PropertyValues& values) {
  float thinnest = kInfinity;
  for (const ImplicitPart& part : parts) {
    if (part.operation != ImplicitPart::Operation::kUnion) continue;
    const auto offer = [&](float width) {
      width += 2 * values.Get(part.rounding);
      if (width > 0) thinnest = std::min(thinnest, width);
    };
    if (values.Get(part.shell) > 0) offer(values.Get(part.shell));
    if (part.tube_radius) offer(2 * values.Get(part.tube_radius));
    for (const auto& ball : part.balls) offer(2 * values.Get(ball.radius));
    offer(ThinnestOf(part.parts, values));
    if (part.kind != ImplicitPart::Kind::kPrimitive) continue;
    const Vec3 size = BoundsOf(part.primitive.At(values)).size();
    offer(std::min({size.x, size.y, size.z}));
  }
  return thinnest;
}

}  // namespace

void ReadImplicit(DeformReader& read, const v1::Implicit& given,
                  deform::Reshaping& plan) {
  constexpr uint64_t kBytesPerCell = 40;
  auto implicit = std::make_shared<deform::Implicit>();
  plan.source = implicit;
  implicit->parts = ReadImplicitParts(read, "implicit.parts", given.parts());
  implicit->is_volume = given.volume();
  if (!read.ok()) return;
  const PropertyValues values = read.Values();
  const Bounds box = implicit->FieldOf({values})->bounds();
  const float side = box.empty() ? 0 : box.size()[LargestAxis(box.size())];
  const float thinnest = ThinnestOf(implicit->parts, values);
  implicit->spacing =
      std::clamp(thinnest / 2, side / (deform::kMostCellsAlong - 1),
                 (side > 0 ? side : 1) / kUsualCells);
  if (given.has_spacing())
    implicit->spacing =
        read.values().Number("implicit.spacing", given.spacing(), kPositive);
  if (read.ok() && side / implicit->spacing > deform::kMostCellsAlong)
    read.values().Fail(
        "implicit.spacing",
        TooLarge(
            "must be at least {:.3g}, which is {} cells along its longest side",
            side / deform::kMostCellsAlong, deform::kMostCellsAlong));
  if (thinnest < 1.5F * implicit->spacing)
    read.context().Warn(
        "implicit.spacing",
        fmt::format("is {:.3g}, at which a part {:.3g} thick may fall between "
                    "the samples and vanish; give a finer one, or put parts "
                    "that are far apart on nodes of their own",
                    implicit->spacing, thinnest));
  const Vec3 cells =
      Max(box.empty() ? Vec3() : box.size(), Vec3::All(side / 4)) /
          implicit->spacing +
      Vec3::All(8);
  if (read.ok())
    read.values().Fail(
        "implicit.spacing",
        read.context().Reserve(static_cast<double>(cells.x) * cells.y * cells.z,
                               kBytesPerCell, "cells"));
  // Deformers take their default sizes from it.
  if (!box.empty()) plan.rest.mesh.positions = {box.min, box.max};
}

}  // namespace kinema::scene
