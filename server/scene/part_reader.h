// What the compilers of fluids, agents and things that bend share.

#ifndef KINEMA_SERVER_SCENE_PART_READER_H_
#define KINEMA_SERVER_SCENE_PART_READER_H_

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "core/geometry/grid_layout.h"
#include "kinema/v1/scene.pb.h"
#include "server/scene/compile_context.h"
#include "server/scene/property_reader.h"

namespace kinema::scene {

// Reads one message, such as `liquid`, of a node. Fields are given from there.
class PartReader {
 public:
  PartReader(std::string_view message, const v1::Node& source,
             CompileContext& context, Node& node);

  // An error unless the node is nothing else that would conflict.
  absl::Status CheckAlone() const;
  // An error unless the node has a shape with an inside.
  absl::Status CheckRegion(bool allow_plane) const;
  // The extent of the node's box, which must not be scaled.
  absl::StatusOr<Vec3> BoxSize() const;
  absl::Status CheckUnscaled() const;
  // The cells of `spacing` that fill a box, with their memory claimed.
  absl::StatusOr<Cell> ClaimCells(Vec3 size, float spacing,
                                  uint64_t bytes_each);
  absl::Status Reserve(std::string_view field, double count,
                       uint64_t bytes_each, std::string_view things);

  // As the scene gives it.
  Shape GivenShape() const;

  Slot<float> Property(std::string_view field, bool given, double value,
                       double fallback, Range range = kNonNegative) {
    return add_.Number(field, given ? value : fallback, range);
  }
  Slot<float> Property(std::string_view field, double value,
                       Range range = kNonNegative) {
    return add_.Number(field, value, range);
  }
  Slot<float> Flag(std::string_view field, bool value) {
    return add_.Flag(field, value);
  }
  Slot<Vec3> Vector(std::string_view field, const v1::Vec3& value) {
    return add_.Vector(field, value);
  }
  float Number(std::string_view field, bool given, double value,
               double fallback, Range range = kPositive) {
    return read_.Number(PathOf(field), given ? value : fallback, range);
  }
  void Fail(std::string_view field, const absl::Status& error) {
    read_.Fail(PathOf(field), error);
  }
  void Warn(std::string_view field, std::string message) {
    context_.Warn(PathOf(field), std::move(message));
  }
  // Makes a reference of each name.
  std::vector<int> Refer(
      std::string_view field,
      const google::protobuf::RepeatedPtrField<std::string>& names);

  std::string PathOf(std::string_view field) const {
    return JoinPath(message_, field);
  }
  ValueReader& values() { return read_; }
  const absl::Status& status() const { return read_.status(); }

  // Adds it to the node, whose shape is then drawn only if it is solid.
  absl::Status Finish(std::shared_ptr<const Component> made);

 protected:
  const std::string& message() const { return message_; }
  const v1::Node& source() const { return source_; }
  CompileContext& context() { return context_; }
  Node& node() { return node_; }

 private:
  std::string message_;
  const v1::Node& source_;
  CompileContext& context_;
  Node& node_;
  ValueReader read_;
  PropertyReader add_;
};

}  // namespace kinema::scene

#endif  // KINEMA_SERVER_SCENE_PART_READER_H_
