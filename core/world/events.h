#ifndef KINEMA_CORE_WORLD_EVENTS_H_
#define KINEMA_CORE_WORLD_EVENTS_H_

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "core/base/fields.h"
#include "core/base/math.h"
#include "core/world/state.h"

namespace kinema {

enum class EventKind : uint32_t {
  kContactBegin,
  kContactEnd,
  kSensorBegin,
  kSensorEnd,
  kJointBreak,
  kArrival,
  kCapture,
};

// A node, joint or copy, in a form that outlasts edits.
struct LastingPlace {
  using Scalar = uint32_t;
  static LastingPlace Of(NodeId node, Member member) {
    return {node, static_cast<uint32_t>(member.owner), member.index};
  }
  Member member() const { return {static_cast<Owner>(owner), index}; }

  NodeId node = 0;
  uint32_t owner = 0;
  int32_t index = 0;
};

// The fields are those of the Event message.
struct Event {
  using Scalar = uint32_t;
  int64_t step = 0;
  LastingPlace subject, other;
  EventKind kind = EventKind::kContactBegin;
  Vec3 point, normal;
  float impulse = 0;
};

// The latest events, oldest first: a piece of the root's State.
class EventLog {
 public:
  static constexpr std::string_view kName = "events";
  static constexpr size_t kLeastKept = 16384;

  // They are of the present step.
  void Append(std::span<const Event> events);

  std::span<const Event> After(int64_t step) const;
  // Whether After gives all that there were.
  bool IsWholeAfter(int64_t step) const { return step >= forgotten_step_; }

  void Fields(FieldVisitor& visit) {
    visit("list", events_);
    visit("forgotten_step", forgotten_step_);
  }

 private:
  std::vector<Event> events_;
  // The last step whose events have been dropped.
  int64_t forgotten_step_ = 0;
};

}  // namespace kinema

#endif  // KINEMA_CORE_WORLD_EVENTS_H_
