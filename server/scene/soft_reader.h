// What the compilers of all things that bend share.

#ifndef KINEMA_SERVER_SCENE_SOFT_READER_H_
#define KINEMA_SERVER_SCENE_SOFT_READER_H_

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "core/geometry/surface.h"
#include "core/soft/deformable.h"
#include "kinema/v1/scene.pb.h"
#include "server/scene/compile_context.h"
#include "server/scene/part_reader.h"

namespace kinema::scene {

using Indices = google::protobuf::RepeatedField<int32_t>;

// A primitive, or all that is under a plane, in a node's space.
struct Region {
  bool Holds(Vec3 point) const;

  Shape shape;
  Isometry placement;
};

absl::StatusOr<Region> ReadRegion(const v1::Region& source,
                                  CompileContext& context);

// Reads one message, such as `cloth`, of a node. Fields are given from there.
class SoftReader : private PartReader {
 public:
  using PartReader::Fail;
  using PartReader::PartReader;
  using PartReader::Property;
  using PartReader::Reserve;
  using PartReader::status;
  using PartReader::Warn;

  // An error unless the node is nothing else that would conflict.
  absl::Status CheckAlone() const;

  // The node's mesh, or its primitive in triangles of `spacing`, which defaults
  // to a share of its size.
  absl::StatusOr<std::shared_ptr<const Surface>> ShapeAsSurface(
      std::optional<float> spacing, float share);

  // The fields that all kinds have.
  template <typename Message>
  void ReadCommon(const Message& given, double friction,
                  soft::Deformable& made) {
    made.friction =
        Property("friction", given.has_friction(), given.friction(), friction);
    made.gravity_scale = Property("gravity_scale", given.has_gravity_scale(),
                                  given.gravity_scale(), 1, {});
    made.collide = !given.has_collide() || given.collide();
    ReadStart(given.start(), made);
    made.ignores = Refer("ignores", given.ignores());
  }

  // `point_of_vertex` is empty if vertices are points.
  void ReadPins(const google::protobuf::RepeatedPtrField<v1::Pin>& pins,
                std::span<const uint32_t> point_of_vertex,
                soft::Deformable& made);
  // The points of a list of vertices, or nothing if one is out of range.
  std::vector<uint32_t> ReadPoints(const std::string& field,
                                   const Indices& vertices,
                                   std::span<const uint32_t> point_of_vertex,
                                   size_t point_count);

  float Number(std::string_view field, double value, Range range = {}) {
    return values().Number(PathOf(field), value, range);
  }
  Vec3 Vector(std::string_view field, const v1::Vec3& value) {
    return values().Vector(PathOf(field), value);
  }

  // Adds it to the node, whose shape is then no longer drawn.
  absl::Status Finish(std::shared_ptr<soft::Deformable> made);

 private:
  void ReadStart(const v1::SoftStart& start, soft::Deformable& made);

  bool drape_given_ = false;
};

absl::Status CompileSoftSolver(const v1::Scene& scene, const Limits& limits,
                               Node& root);

}  // namespace kinema::scene

#endif  // KINEMA_SERVER_SCENE_SOFT_READER_H_
