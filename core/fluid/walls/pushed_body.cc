#include "core/fluid/walls/pushed_body.h"

#include <algorithm>
#include <utility>

namespace kinema::fluid {
namespace {

float WorkOf(const Nudge& wrench, const Nudge& motion) {
  return Dot(wrench.move, motion.move) + Dot(wrench.turn, motion.turn);
}

}  // namespace

Nudge PushedBody::FreeAnswer(const Nudge& wrench) const {
  const ColliderBody& body = loose_.body();
  return {wrench.move * body.inverse_mass,
          body.inverse_inertia.Vector(wrench.turn)};
}

void PushedBody::BeginSubstep(float from, float to, float h) {
  // A stop with less than this share left is one that the others already make.
  constexpr float kLeastNovelty = 1e-3F;
  loose_.BeginSubstep(from, to, h);
  stride_ = loose_.stride();
  loose_.ListStops(listed_);
  stops_.clear();
  for (Nudge wrench : listed_) {
    const float whole = WorkOf(wrench, FreeAnswer(wrench));
    for (const Stop& stop : stops_) {
      wrench += stop.wrench * (-WorkOf(wrench, stop.motion) * stop.stiffness);
    }
    const Nudge motion = FreeAnswer(wrench);
    if (const float left = WorkOf(wrench, motion); left > kLeastNovelty * whole)
      stops_.push_back({wrench, motion, 1 / left});
  }
}

Nudge PushedBody::Answer(const Nudge& wrench) const {
  Nudge motion = FreeAnswer(wrench);
  for (const Stop& stop : stops_) {
    motion += stop.motion * (-WorkOf(wrench, stop.motion) * stop.stiffness);
  }
  return motion;
}

float PushedBody::ComplianceAt(Vec3 point, Vec3 direction) const {
  const Nudge wrench = WrenchOf(point - center(), direction);
  return std::max(WorkOf(wrench, Answer(wrench)), 0.0F);
}

void PushedBody::TakePushes() {
  const Nudge wrench = std::exchange(pending_, {});
  if (wrench.move == Vec3() && wrench.turn == Vec3()) return;
  loose_.Push({}, wrench.move);
  loose_.Twist(wrench.turn);
  stride_ += Answer(wrench);
}

}  // namespace kinema::fluid
