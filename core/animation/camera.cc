#include "core/animation/camera.h"

#include <algorithm>

#include "core/base/status.h"

namespace kinema {

absl::Status Camera::Move(const Posing& posing, Affine& /*world*/,
                          Jumps& /*jumped*/, Pieces& /*pieces*/) const {
  const float nearest = posing.values().Get(near);
  if (posing.values().Get(far) > nearest) return absl::OkStatus();
  return InField("camera.far",
                 Invalid("must be greater than near, which is {}", nearest));
}

void Camera::Look(const NodeView& view, const LookOptions& /*options*/,
                  Arena& /*arena*/, NodeFrame& frame) const {
  const PropertyValues& values = view.state.properties;
  frame.drawables.push_back(
      {.kind = CameraDrawable{
           .field_of_view_degrees = values.Get(field_of_view_degrees),
           .aspect = values.Get(aspect),
           .near = values.Get(near),
           .far = values.Get(far)}});
}

absl::Status Cuts::CheckReferences(const Model& model, int node) const {
  for (const Cut& cut : list) {
    const Place place = model.place(node, cut.camera);
    if (place.member.owner == Owner::kNode &&
        model.node(place.node).Find<Camera>() != nullptr) {
      continue;
    }
    const Reference& reference = model.node(node).references[cut.camera];
    return InField(reference.field,
                   Invalid("{} is not a camera", Quoted(reference.address)));
  }
  return absl::OkStatus();
}

int FindActiveCamera(const Model& model, const State& state) {
  const auto priority_of = [&](int node) {
    const auto* camera = model.node(node).Find<Camera>();
    return camera == nullptr
               ? -kInfinity
               : state.nodes[node].properties.Get(camera->priority);
  };
  int first = kRoot;
  float highest = -kInfinity;
  for (int node = kRoot + 1; node < model.node_count(); ++node) {
    if (const float priority = priority_of(node); priority > highest) {
      first = node;
      highest = priority;
    }
  }
  const auto* cuts = model.node(kRoot).Find<Cuts>();
  if (cuts == nullptr) return first;
  auto cut = std::ranges::upper_bound(cuts->list, model.TimeAt(state.step), {},
                                      &Cut::time);
  while (cut != cuts->list.begin()) {
    const int node = model.place(kRoot, (--cut)->camera).node;
    if (priority_of(node) == highest) return node;
  }
  return first;
}

}  // namespace kinema
