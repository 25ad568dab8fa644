// The compact frame codec. An input is the bodies of a stream's frames before
// compression, with a mark between them.

#include <cmath>
#include <cstdint>
#include <cstring>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "client/sdk/frame_decoder.h"
#include "proto/wire/compact_nodes.h"
#include "proto/wire/compression.h"
#include "tests/fuzz/target.h"

namespace kinema::fuzz {
namespace {

constexpr std::string_view kNextFrame = "\xffNEXT";

bool AreSame(const wire::CompactNodes& a, const wire::CompactNodes& b) {
  if (a.size() != b.size()) return false;
  for (size_t i = 0; i < a.size(); ++i) {
    if (a[i]->id != b[i]->id || a[i]->Expand() != b[i]->Expand()) return false;
  }
  return true;
}

void RequireRoundTrip(const wire::CompactNodes& nodes,
                      const wire::CompactNodes& base) {
  const auto again = wire::UnpackNodes(wire::PackNodes(nodes, base), base);
  Require(again.ok() && AreSame(*again, nodes), "nodes survive packing");
}

// Takes any bytes for floats.
void RequireRoundingWithinAStep(std::string_view bytes) {
  if (bytes.size() < 2) return;
  const int width = 1 + static_cast<uint8_t>(bytes[0]) % wire::Grain::kWidest;
  const double step = std::ldexp(1.3, -(static_cast<uint8_t>(bytes[1]) % 24));
  bytes = bytes.substr(2, (bytes.size() - 2) / (4 * width) * (4 * width));
  const auto node = std::make_shared<wire::CompactNode>();
  node->id = 1;
  node->AddRun(0, std::as_bytes(std::span(bytes)),
               wire::Grain::Even(width, step));
  node->SetOutline("");
  RequireRoundTrip({node}, {});
  const std::string rounded = node->Expand();
  Require(rounded.size() == bytes.size(), "no number is lost");
  if (rounded == bytes) return;
  for (size_t at = 0; at < bytes.size(); at += 4) {
    float before = 0, after = 0;
    std::memcpy(&before, &bytes[at], 4);
    std::memcpy(&after, &rounded[at], 4);
    Require(
        std::abs(after - before) <= 0.501 * step + 0x1p-23 * std::abs(before),
        "a number moves by half a step at most");
  }
}

bool DecodeStream(std::string_view bytes) {
  RequireRoundingWithinAStep(bytes);
  sdk::FrameDecoder decoder;
  wire::CompactNodes base;
  for (bool first = true;; first = false) {
    const size_t end = bytes.find(kNextFrame);
    v1::Frame frame;
    frame.mutable_compact_nodes()->set_data(
        wire::Compress(bytes.substr(0, end)));
    frame.mutable_compact_nodes()->set_is_difference(!first);
    v1::Resource& rig = *frame.add_resources();
    rig.set_id(1);
    rig.mutable_rig()->add_joints();
    auto nodes = wire::UnpackNodes(frame.compact_nodes().data(), base);
    const bool taken = decoder.Take(std::move(frame)).ok();
    if (!nodes.ok()) return false;
    RequireRoundTrip(*nodes, base);
    RequireRoundTrip(base, *nodes);
    if (!taken || end == std::string_view::npos) return taken;
    base = *std::move(nodes);
    bytes.remove_prefix(end + kNextFrame.size());
  }
}

// Two nodes with most kinds of drawable, whose last field is a run of numbers.
wire::CompactNodes MovingNodes(const std::vector<float>& velocity) {
  v1::NodeFrame frame;
  frame.mutable_position()->Resize(3, 1);
  frame.mutable_rotation()->Resize(4, 0.5);
  frame.add_drawables()->mutable_points()->mutable_positions()->Resize(3, 1);
  frame.add_drawables()->mutable_light()->mutable_color()->Resize(3, 1);
  v1::SkeletonDrawable& skeleton = *frame.add_drawables()->mutable_skeleton();
  skeleton.set_rig(1);
  skeleton.mutable_joint_matrices()->Resize(12, 0);
  v1::VolumeDrawable& volume = *frame.add_drawables()->mutable_volume();
  volume.mutable_resolution()->Resize(3, 1);
  volume.mutable_size()->Resize(3, 1);
  volume.add_density(1);
  v1::NodeFrame last;
  last.mutable_velocity()->Resize(3, 0);
  std::string outline = frame.SerializeAsString() + last.SerializeAsString();
  outline.resize(outline.size() - 3 * sizeof(float));

  wire::CompactNodes nodes;
  for (const uint64_t id : {1, 3}) {
    const auto node = std::make_shared<wire::CompactNode>();
    node->id = id;
    node->AddRun(outline.size(), std::as_bytes(std::span(velocity)),
                 wire::Grain::Even(static_cast<int>(id), 0.01));
    node->SetOutline(outline);
    nodes.push_back(node);
  }
  return nodes;
}

std::vector<std::string> ShortStream() {
  const auto body = [](const wire::CompactNodes& nodes,
                       const wire::CompactNodes& base) {
    return wire::Decompress(wire::PackNodes(nodes, base), 1 << 20).value();
  };
  const wire::CompactNodes first = MovingNodes({1, 2, 3});
  const wire::CompactNodes second = MovingNodes({1, 2.5, 3});
  const std::string mark(kNextFrame);
  return {body(first, {}) + mark + body(second, first) + mark +
          body(second, second)};
}

const bool kCompact = Add({"compact", DecodeStream, ShortStream});

}  // namespace
}  // namespace kinema::fuzz
