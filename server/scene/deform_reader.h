// What the compilers of shapes that change have in common. Each path is from
// the node.

#ifndef KINEMA_SERVER_SCENE_DEFORM_READER_H_
#define KINEMA_SERVER_SCENE_DEFORM_READER_H_

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/base/status.h"
#include "core/deform/basis.h"
#include "core/deform/control_points.h"
#include "core/deform/sources.h"
#include "kinema/v1/scene.pb.h"
#include "server/scene/compile_context.h"
#include "server/scene/property_reader.h"

namespace kinema::scene {

using DeformerList = google::protobuf::RepeatedPtrField<v1::Deformer>;

// Spans along the longest side of a primitive, unless it says.
inline constexpr int kUsualSegments = 32;

class DeformReader {
 public:
  // With a `keeper`, which is the field that takes the shape once and for all,
  // its numbers are no properties of the node.
  DeformReader(CompileContext& context, Node& node, std::string keeper = "");

  CompileContext& context() { return context_; }
  Node& node() { return node_; }
  PropertyTable& table() {
    return keeper_.empty() ? node_.properties : *own_table_;
  }
  // The numbers so far, as the scene gives them.
  PropertyValues Values();
  deform::Claim claim();

  ValueReader& values() { return read_; }
  bool ok() const { return read_.status().ok(); }
  const absl::Status& status() const { return read_.status(); }
  // Keeps the first error, and gives a harmless value for it.
  template <typename T>
  T Take(const std::string& path, absl::StatusOr<T> result) {
    read_.Fail(path, result.status());
    return result.ok() ? *std::move(result) : T();
  }

  Slot<float> Number(const std::string& path, double value, Range range = {}) {
    return PropertyReader("", table(), read_).Number(path, value, range);
  }
  Slot<Vec3> Vector(const std::string& path, const v1::Vec3& value) {
    return table().Add(path, read_.Vector(path, value));
  }
  Slot<Quat> Rotation(const std::string& path, const v1::Rotation& value) {
    return table().Add(path, read_.Rotation(path, value));
  }
  Slot<Vec3> Scale(const std::string& path, const v1::Extent3* value) {
    return table().AddExtent(
        path, value == nullptr ? Vec3::All(1) : read_.Extent(path, *value));
  }
  int Count(const std::string& path, uint32_t value, double least, double most);
  deform::Points Places(
      const std::string& path,
      const google::protobuf::RepeatedPtrField<v1::Vec3>& given);
  // A primitive is cut into `segments` unless it says.
  Mesh MeshOf(const std::string& path, const v1::Shape& shape, int segments);
  Mesh MeshOf(const std::string& path, const v1::Shape& source,
              const Shape& shape, int segments);

  std::optional<int> Carrier(const std::string& path,
                             const std::string& address);
  template <typename Message>
  deform::Placement Placement(const std::string& path, const Message& given) {
    return {Vector(path + ".position", given.position()),
            Rotation(path + ".rotation", given.rotation()),
            Carrier(path + ".carrier", given.carrier())};
  }

  template <typename Message>
  deform::ControlPoints Controls(const std::string& path, deform::Points rest,
                                 const Message& given) {
    return Controls(path, std::move(rest), given.offsets(), given.moves(),
                    given.deformers());
  }

  const std::vector<int>& carriers() const { return carriers_; }

  // Whether a formula has been read that goes by the time.
  bool reads_time = false;

 private:
  deform::ControlPoints Controls(
      const std::string& path, deform::Points rest,
      const google::protobuf::RepeatedPtrField<v1::Vec3>& offsets,
      const google::protobuf::RepeatedPtrField<v1::ControlMove>& moves,
      const DeformerList& deformers);

  CompileContext& context_;
  Node& node_;
  std::string keeper_;
  std::shared_ptr<PropertyTable> own_table_ = std::make_shared<PropertyTable>();
  ValueReader read_;
  std::vector<int> carriers_;
};

deform::Basis ToBasis(v1::ControlBasis basis);

}  // namespace kinema::scene

#endif  // KINEMA_SERVER_SCENE_DEFORM_READER_H_
