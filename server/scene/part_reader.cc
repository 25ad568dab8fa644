#include "server/scene/part_reader.h"

#include <algorithm>
#include <cmath>

#include "core/geometry/nearest_element.h"

namespace kinema::scene {

PartReader::PartReader(std::string_view message, const v1::Node& source,
                       CompileContext& context, Node& node)
    : message_(message),
      source_(source),
      context_(context),
      node_(node),
      add_(message_, node.properties, read_) {}

absl::Status PartReader::CheckAlone() const {
  for (const auto& [other, given] :
       {std::pair("liquid", source_.has_liquid()),
        {"gas", source_.has_gas()},
        {"water", source_.has_water()},
        {"cloud", source_.has_cloud()},
        {"crowd", source_.has_crowd()},
        {"flock", source_.has_flock()},
        {"sink", source_.has_sink()},
        {"cloth", source_.has_cloth()},
        {"soft_body", source_.has_soft_body()},
        {"rope", source_.has_rope()},
        {"hair", source_.has_hair()},
        {"spring_network", source_.has_spring_network()},
        {"copies", source_.has_copies()},
        {"particles", source_.has_particles()},
        {"field", source_.has_field()},
        {"joint", source_.has_joint()},
        {"rigid", source_.has_rigid()},
        {"collider", source_.has_collider()}}) {
    if (!given || other == message_) continue;
    return InField(
        message_,
        Invalid("cannot go with `{}`; give that a node of its own", other));
  }
  return absl::OkStatus();
}

absl::Status PartReader::CheckRegion(bool allow_plane) const {
  if (!node_.shape) return InField(message_, Invalid("needs a shape"));
  const NodeShape& shape = *node_.shape;
  const Surface* surface = shape.surface.get();
  const bool closed = surface == nullptr
                          ? allow_plane || shape.kind != ShapeKind::kPlane
                          : !surface->is_curve() &&
                                (surface->kind() == SurfaceKind::kCompound ||
                                 surface->Derived<Closure>().is_closed);
  if (closed) return absl::OkStatus();
  return InField(
      "shape",
      Invalid("is not closed, and so has no inside for `{}`", message_));
}

absl::Status PartReader::CheckUnscaled() const {
  if (!source_.has_scale()) return absl::OkStatus();
  return InField(
      "scale",
      Invalid("cannot go with `{}`; give the shape its size", message_));
}

Shape PartReader::GivenShape() const {
  return node_.shape->At(
      PropertyValues(std::make_shared<const PropertyTable>(node_.properties)));
}

absl::StatusOr<Vec3> PartReader::BoxSize() const {
  if (!source_.shape().has_box())
    return InField(message_, Invalid("needs a box as its shape"));
  KINEMA_RETURN_IF_ERROR(CheckUnscaled());
  const Vec3 size = GivenShape().size;
  if (size[LargestAxis(size)] < 1e-6F)
    return InField("shape.box.size", Invalid("is zero"));
  return size;
}

absl::StatusOr<Cell> PartReader::ClaimCells(Vec3 size, float spacing,
                                            uint64_t bytes_each) {
  KINEMA_RETURN_IF_ERROR(status());
  std::array<double, 3> counts;
  double padded = 1;
  for (int axis = 0; axis < 3; ++axis) {
    counts[axis] = std::max(std::round(double{size[axis]} / spacing), 1.0);
    padded *= counts[axis] == 1 ? 1 : counts[axis] + 2;
  }
  const double cells = counts[0] * counts[1] * counts[2];
  KINEMA_RETURN_IF_ERROR(Reserve(
      "spacing", cells,
      static_cast<uint64_t>(static_cast<double>(bytes_each) * padded / cells),
      fmt::format("cells ({:.0f} by {:.0f} by {:.0f})", counts[0], counts[1],
                  counts[2])));
  return Cell{static_cast<int>(counts[0]), static_cast<int>(counts[1]),
              static_cast<int>(counts[2])};
}

absl::Status PartReader::Reserve(std::string_view field, double count,
                                 uint64_t bytes_each, std::string_view things) {
  return InField(PathOf(field), context_.Reserve(count, bytes_each, things));
}

std::vector<int> PartReader::Refer(
    std::string_view field,
    const google::protobuf::RepeatedPtrField<std::string>& names) {
  std::vector<int> references;
  for (const std::string& name : names) {
    references.push_back(node_.Refer(Reference::Use::kNaming,
                                     PathOf(Indexed(field, references.size())),
                                     name));
  }
  return references;
}

absl::Status PartReader::Finish(std::shared_ptr<const Component> made) {
  if (node_.shape) node_.shape->drawn = node_.collider.has_value();
  node_.components.push_back(std::move(made));
  return status();
}

}  // namespace kinema::scene
