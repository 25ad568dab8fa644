#include "server/stream/event_encoder.h"

#include <optional>

namespace kinema::stream {
namespace {

v1::EventKind ToWire(EventKind kind) {
  switch (kind) {
    case EventKind::kContactBegin:
      return v1::EVENT_KIND_CONTACT_BEGIN;
    case EventKind::kContactEnd:
      return v1::EVENT_KIND_CONTACT_END;
    case EventKind::kSensorBegin:
      return v1::EVENT_KIND_SENSOR_BEGIN;
    case EventKind::kSensorEnd:
      return v1::EVENT_KIND_SENSOR_END;
    case EventKind::kJointBreak:
      return v1::EVENT_KIND_JOINT_BREAK;
    case EventKind::kArrival:
      return v1::EVENT_KIND_ARRIVAL;
    case EventKind::kCapture:
      return v1::EVENT_KIND_CAPTURE;
  }
  return v1::EVENT_KIND_UNSPECIFIED;
}

void EncodeLastingPlace(const Model& model, LastingPlace place,
                        v1::Place& out) {
  out.set_node(place.node);
  if (const std::optional<int> node = model.IndexOf(place.node)) {
    EncodePlace(model, {*node, place.member()}, out);
  }
}

}  // namespace

void EncodeVector(Vec3 vector, v1::Vec3& out) {
  out.set_x(vector.x);
  out.set_y(vector.y);
  out.set_z(vector.z);
}

void EncodePlace(const Model& model, Place place, v1::Place& out) {
  if (place.node == kRoot) return;
  out.set_address(model.AddressOf(place));
  out.set_node(model.node(place.node).id);
}

void EncodeEvent(const Model& model, const Event& event, v1::Event& out) {
  out.set_step(event.step);
  out.set_kind(ToWire(event.kind));
  EncodeLastingPlace(model, event.subject, *out.mutable_subject());
  EncodeLastingPlace(model, event.other, *out.mutable_other());
  if (event.kind == EventKind::kContactEnd ||
      event.kind == EventKind::kSensorEnd) {
    return;
  }
  EncodeVector(event.point, *out.mutable_point());
  if (event.normal != Vec3{}) EncodeVector(event.normal, *out.mutable_normal());
  out.set_impulse(event.impulse);
}

}  // namespace kinema::stream
