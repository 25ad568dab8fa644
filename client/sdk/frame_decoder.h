// From frames as the wire has them to named things in world space.

#ifndef KINEMA_CLIENT_SDK_FRAME_DECODER_H_
#define KINEMA_CLIENT_SDK_FRAME_DECODER_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "kinema/v1/frame.pb.h"

namespace kinema::wire {
struct CompactNode;
}  // namespace kinema::wire

namespace kinema::sdk {

using Signals = std::map<std::string_view, double>;

struct Joint {
  std::string_view name;
  std::array<float, 3> position{};
};

// What a node has many of. Of two kinds it gives the later here, so that an
// emitter's points are its particles and not the vertices of its shape.
enum class PointKind : uint8_t { kNone, kVertices, kCopies, kPoints };

struct Node {
  size_t point_count() const;

  std::string_view name;
  std::array<float, 3> position{};
  std::array<float, 4> rotation{};
  // Of its rigid bodies' common centre of mass, if it has any.
  std::optional<std::array<float, 3>> velocity;
  // If it is one rigid body.
  std::optional<std::array<float, 3>> angular_velocity;
  std::vector<Joint> joints;
  PointKind point_kind = PointKind::kNone;
  // A run for each drawable, of 3 floats a point. Vertices are there only if
  // the frame's options asked for them.
  std::vector<std::span<const float>> points;
  Signals signals;
  // Null if it has none.
  const v1::CameraDrawable* camera = nullptr;
  const v1::LightDrawable* light = nullptr;
  const v1::VolumeDrawable* volume = nullptr;
};

// Holds the latest frame of a stream, and the resources that the stream has
// sent and not released. What it returns lasts until the next frame.
class FrameDecoder {
 public:
  FrameDecoder() = default;
  FrameDecoder(const FrameDecoder&) = delete;
  FrameDecoder& operator=(const FrameDecoder&) = delete;

  // In either encoding. DATA_LOSS for arrays of the wrong size, or a resource
  // that was never sent.
  absl::Status Take(v1::Frame frame);

  // With plain nodes. Its resources have been moved out: see Find.
  const v1::Frame& frame() const { return frame_; }
  const std::vector<Node>& nodes() const { return nodes_; }
  // Those of the whole world.
  const Signals& signals() const { return signals_; }
  // The node that the scene is seen through, or null if the frame lacks one.
  const Node* ActiveCamera() const;
  // Null if there is none of that id.
  const v1::Resource* Find(uint64_t id) const;

 private:
  absl::Status ExpandNodes();
  bool Decode(const v1::NodeFrame& source, Node& node) const;
  bool AddJoints(const v1::NodeFrame& source,
                 const v1::SkeletonDrawable& skeleton, Node& node) const;

  v1::Frame frame_;
  std::map<uint64_t, v1::Resource> resources_;
  // What the next compact frame may differ from.
  std::vector<std::shared_ptr<const wire::CompactNode>> compact_;
  std::vector<Node> nodes_;
  Signals signals_;
};

}  // namespace kinema::sdk

#endif  // KINEMA_CLIENT_SDK_FRAME_DECODER_H_
