#include "server/scene/soft_reader.h"

#include <algorithm>
#include <utility>

#include "core/geometry/even_mesh.h"
#include "core/soft/soft_system.h"
#include "server/scene/shape_compiler.h"
#include "server/scene/surface_compiler.h"

namespace kinema::scene {

bool Region::Holds(Vec3 point) const {
  // A vertex on a face of the region counts, whatever rounding has done.
  return ProximityToPrimitive(shape, placement.InversePoint(point)).distance <=
         1e-5F * (1 + Length(point));
}

absl::StatusOr<Region> ReadRegion(const v1::Region& source,
                                  CompileContext& context) {
  const v1::Shape& shape = source.shape();
  if (!shape.has_sphere() && !shape.has_box() && !shape.has_capsule() &&
      !shape.has_cylinder() && !shape.has_plane()) {
    return InField(
        "shape", Invalid("must be a sphere, box, capsule, cylinder or plane"));
  }
  KINEMA_ASSIGN_OR_RETURN(const ShapePart part,
                          InField("shape", ReadFixedShape(shape, context)));
  ValueReader read;
  const Region region = {part.shape,
                         {read.Vector("position", source.position()),
                          read.Rotation("rotation", source.rotation())}};
  KINEMA_RETURN_IF_ERROR(read.status());
  return region;
}

absl::Status SoftReader::CheckAlone() const {
  const bool hair = message() == "hair";
  for (const auto& [other, given] :
       {std::pair("cloth", source().has_cloth()),
        {"soft_body", source().has_soft_body()},
        {"rope", source().has_rope()},
        {"hair", source().has_hair()},
        {"spring_network", source().has_spring_network()},
        {"copies", source().has_copies()},
        {"particles", source().has_particles()},
        {"field", source().has_field()},
        {"joint", source().has_joint()},
        {"model", source().has_model()},
        {"skeleton", source().has_skeleton()},
        {"rigid", source().has_rigid() && !hair}}) {
    if (!given || other == message()) continue;
    return InField(
        message(),
        Invalid("cannot go with `{}`{}", other,
                source().has_model()
                    ? "; give its file as `shape: {mesh: {file: ...}}`"
                    : ""));
  }
  if (source().has_collider() && !hair) {
    return InField("collider",
                   Invalid("cannot go with `{0}`, which collides by itself and "
                           "has its own `{0}.friction`",
                           message()));
  }
  return absl::OkStatus();
}

absl::StatusOr<std::shared_ptr<const Surface>> SoftReader::ShapeAsSurface(
    std::optional<float> spacing, float share) {
  if (!node().shape) return InField(message(), Invalid("needs a shape"));
  const NodeShape& own = *node().shape;
  if (own.kind == ShapeKind::kPlane || own.kind == ShapeKind::kCurve) {
    return InField(
        "shape",
        Invalid(
            "`{}` cannot be made of {}; use a grid or a mesh", message(),
            own.kind == ShapeKind::kPlane ? "an endless plane" : "a curve"));
  }
  if (own.surface) return own.surface;
  const Shape shape = GivenShape();
  const Vec3 size = BoundsOf(shape).size();
  if (std::min({size.x, size.y, size.z}) < 1e-6F) {
    return InField("shape", Invalid("is flat; for a sheet, use a grid"));
  }
  const float apart = spacing.value_or(size[LargestAxis(size)] * share);
  KINEMA_RETURN_IF_ERROR(Reserve("spacing", EvenMeshVertices(shape, apart),
                                 kBytesPerVertex, "vertices"));
  return MakeSurface(EvenMesh(shape, apart));
}

void SoftReader::ReadStart(const v1::SoftStart& start, soft::Deformable& made) {
  drape_given_ = start.drape() != v1::DRAPE_UNSPECIFIED;
  if (start.drape() == v1::DRAPE_CATENARY) made.drape = soft::Drape::kCatenary;
  if (start.drape() == v1::DRAPE_LEAST_ENERGY)
    made.drape = soft::Drape::kLeastEnergy;
  made.settle_seconds =
      Number("start.settle_seconds", start.settle_seconds(), {0, 60});
  const double most =
      soft::kMostSettlingWork / static_cast<double>(made.points.size());
  if (made.settle_seconds > most) {
    Fail("start.settle_seconds",
         TooLarge("must be at most {:.3g} for {} points", most,
                  made.points.size()));
  }
  made.velocity = Vector("start.velocity", start.velocity());
}

std::vector<uint32_t> SoftReader::ReadPoints(
    const std::string& field, const Indices& vertices,
    std::span<const uint32_t> point_of_vertex, size_t point_count) {
  const auto count = static_cast<int64_t>(
      point_of_vertex.empty() ? point_count : point_of_vertex.size());
  std::vector<uint32_t> points;
  for (const int64_t vertex : vertices) {
    if (vertex >= count || vertex < -count) {
      Fail(Indexed(field, points.size()),
           Invalid(
               "there is no {} {}; there are {}",
               source().spring_network().masses().empty() ? "vertex" : "mass",
               vertex, count));
      return {};
    }
    const auto index =
        static_cast<uint32_t>(vertex < 0 ? vertex + count : vertex);
    const uint32_t point =
        point_of_vertex.empty() ? index : point_of_vertex[index];
    if (point == soft::kNoPoint) {
      Fail(Indexed(field, points.size()),
           Invalid("vertex {} is in no triangle that has an area", vertex));
      return {};
    }
    points.push_back(point);
  }
  return points;
}

void SoftReader::ReadPins(
    const google::protobuf::RepeatedPtrField<v1::Pin>& pins,
    std::span<const uint32_t> point_of_vertex, soft::Deformable& made) {
  // A pin itself takes as much as this many of its points.
  constexpr uint64_t kHoldsPerPin = 8, kBytesPerHold = 128;
  for (const v1::Pin& given : pins) {
    const std::string field = Indexed("pins", made.pins.size());
    soft::Pin& pin = made.pins.emplace_back();
    pin.points = ReadPoints(field + ".vertices", given.vertices(),
                            point_of_vertex, made.points.size());
    if (given.has_region()) {
      const absl::StatusOr<Region> region =
          ReadRegion(given.region(), context());
      if (!region.ok()) return Fail(field + ".region", region.status());
      for (uint32_t i = 0; i < made.points.size(); ++i) {
        if (region->Holds(made.points[i])) pin.points.push_back(i);
      }
      if (pin.points.empty()) {
        const Bounds all = BoundsOf(made.points);
        Fail(field + ".region",
             Invalid("holds no vertex; in the node's space they lie from "
                     "[{:g}, {:g}, {:g}] to [{:g}, {:g}, {:g}]",
                     all.min.x, all.min.y, all.min.z, all.max.x, all.max.y,
                     all.max.z));
      }
    }
    if (pin.points.empty())
      Fail(field, Invalid("needs `vertices` or a `region`"));
    std::ranges::sort(pin.points);
    pin.points.erase(std::ranges::unique(pin.points).begin(), pin.points.end());
    Fail(field, context().Reserve(
                    static_cast<double>(pin.points.size() + kHoldsPerPin),
                    kBytesPerHold, "pinned points"));
    if (!status().ok()) return;

    if (!given.to().empty()) {
      pin.to = node().Refer(Reference::Use::kNaming, PathOf(field + ".to"),
                            given.to());
    }
    if (given.has_position())
      pin.position = Vector(field + ".position", given.position());
    pin.held = Flag(field + ".held", !given.has_held() || given.held());
    pin.clamp = given.clamp();
    const bool at_end =
        pin.points.front() == 0 || pin.points.back() + 1 == made.points.size();
    if (pin.clamp && (message() != "rope" || !at_end)) {
      Fail(field + ".clamp",
           Invalid("is for the end of a rope; elsewhere, pin more vertices"));
    }
  }
}

absl::Status SoftReader::Finish(std::shared_ptr<soft::Deformable> made) {
  const bool hangs = message() != "soft_body" && message() != "hair";
  const bool displaced = std::ranges::any_of(
      made->pins,
      [](const soft::Pin& pin) { return pin.position.has_value(); });
  made->is_slack = hangs && (made->is_slack || displaced);
  if (made->is_slack && !drape_given_) made->drape = soft::Drape::kCatenary;
  if (made->drape == soft::Drape::kCatenary && !hangs) {
    Fail("start.drape",
         Invalid("cannot be catenary for `{}`; use least_energy", message()));
  }
  if (made->drape == soft::Drape::kCatenary && made->pins.empty()) {
    Fail("start.drape", Invalid("a catenary needs `pins` to hang from"));
  }
  return PartReader::Finish(std::move(made));
}

absl::Status CompileSoftSolver(const v1::Scene& scene, const Limits& limits,
                               Node& root) {
  constexpr Range kSubsteps = {1, 10000};
  const v1::SoftSolver& given = scene.soft_solver();
  ValueReader read;
  auto settings = std::make_shared<soft::SolverSettings>();
  settings->most_contact_bytes = limits.world_bytes;
  if (given.has_min_substeps()) {
    settings->least_substeps = static_cast<int>(read.Number(
        "soft_solver.min_substeps", given.min_substeps(), kSubsteps));
  }
  if (given.has_max_substeps()) {
    settings->most_substeps = static_cast<int>(read.Number(
        "soft_solver.max_substeps", given.max_substeps(),
        {static_cast<double>(settings->least_substeps), kSubsteps.max}));
  }
  root.components.push_back(std::move(settings));
  return read.status();
}

}  // namespace kinema::scene
