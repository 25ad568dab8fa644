#include "server/scene/deform_reader.h"

#include <algorithm>
#include <utility>

#include "core/deform/fine_shapes.h"
#include "core/geometry/surface.h"
#include "server/scene/deformer_compiler.h"
#include "server/scene/shape_compiler.h"

namespace kinema::scene {

DeformReader::DeformReader(CompileContext& context, Node& node,
                           std::string keeper)
    : context_(context), node_(node), keeper_(std::move(keeper)) {
  // A primitive's size is among them.
  if (!keeper_.empty()) *own_table_ = node.properties;
}

PropertyValues DeformReader::Values() {
  return PropertyValues(std::make_shared<const PropertyTable>(table()));
}

deform::Claim DeformReader::claim() {
  return [this](double count, uint64_t bytes, std::string_view things) {
    return context_.Reserve(count, bytes, things);
  };
}

int DeformReader::Count(const std::string& path, uint32_t value, double least,
                        double most) {
  read_.Number(path, value, {least, most});
  return static_cast<int>(std::clamp<double>(value, least, most));
}

deform::Points DeformReader::Places(
    const std::string& path,
    const google::protobuf::RepeatedPtrField<v1::Vec3>& given) {
  deform::Points points;
  for (const v1::Vec3& point : given)
    points.push_back(read_.Vector(Indexed(path, points.size()), point));
  return points;
}

Mesh DeformReader::MeshOf(const std::string& path, const v1::Shape& shape,
                          int segments) {
  const ShapePart part = Take(path, ReadFixedShape(shape, context_));
  return MeshOf(path, shape, part.shape, segments);
}

Mesh DeformReader::MeshOf(const std::string& path, const v1::Shape& source,
                          const Shape& shape, int segments) {
  constexpr uint64_t kBytesPerFineVertex = 600;
  if (shape.kind == ShapeKind::kPlane)
    read_.Fail(
        path,
        Invalid("an endless plane has no vertices to move; use a `grid`"));
  if (source.has_segments())
    segments = Count(path + ".segments", source.segments(), 1, 2048);
  if (!ok()) return {};
  const double vertices =
      shape.is_primitive()
          ? 6.0 * segments * segments
          : static_cast<double>(shape.surface->mesh()->positions.size());
  read_.Fail(path, context_.Reserve(vertices, kBytesPerFineVertex, "vertices"));
  if (!ok()) return {};
  return shape.is_primitive() ? deform::FineMesh(shape, segments)
                              : *shape.surface->mesh();
}

std::optional<int> DeformReader::Carrier(const std::string& path,
                                         const std::string& address) {
  if (address.empty()) return std::nullopt;
  if (!keeper_.empty())
    read_.Fail(path, Invalid("cannot go with `{}`, which takes the shape once",
                             keeper_));
  return carriers_.emplace_back(
      node_.Refer(Reference::Use::kPosing, path, address));
}

deform::ControlPoints DeformReader::Controls(
    const std::string& path, deform::Points rest,
    const google::protobuf::RepeatedPtrField<v1::Vec3>& offsets,
    const google::protobuf::RepeatedPtrField<v1::ControlMove>& moves,
    const DeformerList& deformers) {
  constexpr size_t kMostPoints = 4096;
  constexpr uint64_t kBytesPerPoint = 400;
  deform::ControlPoints controls = {std::move(rest)};
  const size_t count = controls.rest.size();
  if (count > kMostPoints)
    read_.Fail(path, TooLarge("has {} control points, and the most is {}",
                              count, kMostPoints));
  if (std::cmp_greater(offsets.size(), count))
    read_.Fail(path + ".offsets",
               Invalid("has {}, for {} points", offsets.size(), count));
  if (ok())
    read_.Fail(path, context_.Reserve(static_cast<double>(count + moves.size()),
                                      kBytesPerPoint, "control points"));
  if (!ok()) return controls;
  for (const v1::ControlMove& move : moves) {
    const std::string field = Indexed(path + ".moves", controls.moves.size());
    for (const uint32_t point : move.points()) {
      if (point >= count)
        read_.Fail(field + ".points",
                   Invalid("there is no point {}; it has {}", point, count));
    }
    controls.moves.push_back({{move.points().begin(), move.points().end()},
                              Vector(field + ".by", move.by())});
  }
  deform::Rest own = {{.positions = controls.rest}};
  controls.nested = ReadStack(*this, path + ".deformers", deformers,
                              StackUse::kControlPoints, own);
  for (int i = 0; std::cmp_less(i, count); ++i)
    controls.offsets.push_back(
        Vector(Indexed(path + ".offsets", i),
               i < offsets.size() ? offsets[i] : v1::Vec3()));
  return controls;
}

deform::Basis ToBasis(v1::ControlBasis basis) {
  if (basis == v1::CONTROL_BASIS_LINEAR) return deform::Basis::kLinear;
  return basis == v1::CONTROL_BASIS_BEZIER ? deform::Basis::kBezier
                                           : deform::Basis::kBSpline;
}

}  // namespace kinema::scene
