#include "client/export/gltf_motion.h"

#include <cstring>
#include <string>
#include <vector>

namespace kinema::exporting {

void GltfMover::HideUntil(GltfDocument& document, size_t frame) {
  if (next_frame_ == frame) return;
  was_away_ = true;
  document.spool().Set(scale_, next_frame_,
                       footage::BytesOf(std::array{Vec3(0)}));
}

void GltfMover::Place(GltfDocument& document, size_t frame, Pose pose,
                      bool shown) {
  // Rounding would otherwise give keys to what stands still.
  constexpr float kNoise = 1e-6F;
  pose.rotation = normalize(pose.rotation);
  if (dot(pose.rotation, last_.rotation) < 0) pose.rotation = -pose.rotation;
  if (distance(pose.position, last_.position) > kNoise * length(pose.position))
    last_.position = pose.position;
  if (length(pose.rotation + -last_.rotation) > kNoise)
    last_.rotation = pose.rotation;
  if (distance(pose.scale, last_.scale) > kNoise * length(pose.scale))
    last_.scale = pose.scale;
  const Quat turn = last_.rotation;
  document.spool().Set(translation_, frame,
                       footage::BytesOf(std::array{last_.position}));
  document.spool().Set(
      rotation_, frame,
      footage::BytesOf(std::array{turn.x, turn.y, turn.z, turn.w}));
  if (!shown) return;
  HideUntil(document, frame);
  document.spool().Set(scale_, frame,
                       footage::BytesOf(std::array{last_.scale}));
  next_frame_ = frame + 1;
}

void GltfMover::Finish(GltfDocument& document, bool hides) {
  if (hides) HideUntil(document, document.job().options().frames);
  AddTrack(document, node_, "translation", translation_);
  AddTrack(document, node_, "rotation", rotation_);
  AddTrack(document, node_, "scale", scale_, was_away_);
}

void ShowDuring(GltfDocument& document, size_t node, size_t first,
                size_t last) {
  Track scale;
  const auto set = [&](size_t frame, float size) {
    document.spool().Set(scale, frame,
                         footage::BytesOf(std::array{Vec3(size)}));
  };
  if (first > 0) set(0, 0);
  set(first, 1);
  if (last + 1 < document.job().options().frames) set(last + 1, 0);
  AddTrack(document, node, "scale", scale, /*steps=*/true);
}

void AddTrack(GltfDocument& document, size_t node, const char* path,
              const Track& track, bool steps) {
  std::vector<float> frames;
  std::string values;
  const auto take = [&](size_t frame, std::string_view value) {
    frames.push_back(static_cast<float>(frame));
    values += value;
  };
  steps ? document.spool().ForEachChange(track, take)
        : document.spool().ForEachKey(track, take);
  if (values.empty()) return;
  std::vector<float> first(values.size() / frames.size() / sizeof(float));
  std::memcpy(first.data(), values.data(), first.size() * sizeof(float));
  document.At("nodes", node)[path] = first;
  if (frames.size() == 1) return;
  // The clip lasts to the last frame, even if all is still by then.
  const auto last = static_cast<float>(document.job().options().frames - 1);
  if (!steps && frames.back() < last)
    take(static_cast<size_t>(last),
         values.substr(values.size() - first.size() * sizeof(float)));
  document.AddChannel(
      node, path, frames,
      document.AddFloats(
          values, std::string_view(path) == "weights" ? 1 : first.size()),
      steps);
}

}  // namespace kinema::exporting
