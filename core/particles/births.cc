#include "core/particles/births.h"

#include <algorithm>
#include <cmath>

#include "core/base/parallel.h"

namespace kinema {
namespace {

constexpr size_t kBirthsPerChunk = 2048;

// In steps. A time meant to fall on a step does so despite rounding.
constexpr double kSlack = 1e-6;

// Steps are compared modulo 2^32, so no life may come near that.
constexpr double kLongestLife = 1 << 30;

Vec3 InWorld(const Transform& pose, Vec3 point) {
  return pose.position + Rotate(pose.rotation, point * pose.scale);
}

// One more than is affordable is enough to tell that it is too many.
size_t RoomBeside(const Emitter& emitter, size_t alive) {
  const size_t most = std::min(emitter.max_count, emitter.affordable_count + 1);
  return most - std::min(most, alive);
}

}  // namespace

Births::Births(const Emitter& emitter, const NodeView& view)
    : emitter_(emitter),
      view_(view),
      values_(view.state.properties),
      rate_(view.model.settings().rate),
      start_(Decompose(view.state.world)),
      end_(start_),
      shape_(view.node.shape ? view.node.shape->At(values_) : Shape()),
      cos_spread_(std::cos(Radians(values_.Get(emitter.spread_degrees)))) {}

void Births::AddFirst(ParticleState& particles) {
  room_ = RoomBeside(emitter_, 0);
  std::vector<float> moments;
  Add({.count = static_cast<double>(emitter_.count)}, particles, moments);
  for (const Burst& burst : emitter_.bursts) {
    Add(Firings(burst, 2 * kSlack), particles, moments);
  }
}

void Births::AddForStep(const Affine& start_pose, double start_flow,
                        size_t room, ParticleState& particles,
                        std::vector<float>& moments) {
  start_ = Decompose(start_pose);
  room_ = std::min(room, RoomBeside(emitter_, particles.size()));
  moments.clear();
  for (const Burst& burst : emitter_.bursts) {
    Add(Firings(burst, 1), particles, moments);
  }
  Add(Flow(start_flow, particles), particles, moments);
}

Births::Batch Births::Flow(double start_flow, ParticleState& particles) const {
  const double per_second = (start_flow + values_.Get(emitter_.per_second)) / 2;
  if (per_second <= 0) return {};
  const double before = particles.owed;
  particles.owed = std::fmod(before + per_second, rate_);
  return {.count = std::round((before + per_second - particles.owed) / rate_),
          .first = (rate_ - before) / per_second,
          .spacing = rate_ / per_second};
}

Births::Batch Births::Firings(const Burst& burst, double steps_back) const {
  const double first = burst.time * rate_;
  const double period = burst.every * rate_;
  const auto fired_by = [&](double step) -> double {
    if (step + kSlack < first) return 0;
    return period > 0 ? std::floor((step + kSlack - first) / period) + 1 : 1;
  };
  const auto now = static_cast<double>(view_.step);
  const double earlier = fired_by(now - steps_back);
  return {.count = (fired_by(now) - earlier) * burst.count,
          .first = first + earlier * period - (now - 1),
          .spacing = period,
          .together = static_cast<double>(burst.count)};
}

void Births::Add(const Batch& batch, ParticleState& particles,
                 std::vector<float>& moments) {
  const double copies = view_.node.copy_count();
  const double wanted = batch.count * copies;
  const auto count =
      static_cast<size_t>(std::min(wanted, static_cast<double>(room_)));
  particles.dropped += wanted - static_cast<double>(count);
  if (count == 0) return;
  room_ -= count;

  const size_t first = particles.size();
  const size_t first_moment = moments.size();
  particles.Resize(first + count, emitter_.mortal());
  moments.resize(first_moment + count);
  ParallelFor(count, kBirthsPerChunk, [&](size_t begin, size_t end) {
    for (size_t i = begin; i < end; ++i) {
      const double turn =
          std::floor(static_cast<double>(i) / (batch.together * copies));
      const auto moment = static_cast<float>(
          std::clamp(batch.first + turn * batch.spacing, 0.0, 1.0));
      Random random(view_.model.settings().seed, view_.node.id, view_.step,
                    first_moment + i);
      moments[first_moment + i] = moment;
      particles.ids[first + i] = particles.next_id + static_cast<uint32_t>(i);
      Bear(first + i, moment, random, particles);
    }
  });
  particles.next_id += static_cast<uint32_t>(count);
}

Transform Births::PoseAt(float moment, int copy) const {
  Transform pose = {Lerp(start_.position, end_.position, moment),
                    start_.rotation == end_.rotation
                        ? end_.rotation
                        : Slerp(start_.rotation, end_.rotation, moment),
                    Lerp(start_.scale, end_.scale, moment)};
  if (const std::optional<NodeCopies>& copies = view_.node.copies) {
    pose.position += Rotate(pose.rotation, values_.Get(copies->position, copy));
    pose.rotation = pose.rotation * values_.Get(copies->rotation, copy);
  }
  return pose;
}

void Births::Bear(size_t index, float moment, Random& random,
                  ParticleState& particles) const {
  const auto copy =
      static_cast<int>(particles.ids[index] % view_.node.copy_count());
  const Transform pose = PoseAt(moment, copy);
  const ShapeSample sample = emitter_.sampler
                                 ? emitter_.sampler->Sample(shape_, random)
                                 : ShapeSample{{}, random.Direction()};

  const Vec3 s = pose.scale;
  const Vec3 outward =
      Normalized(sample.outward * Vec3{s.y * s.z, s.z * s.x, s.x * s.y} *
                     std::copysign(1.0F, s.x * s.y * s.z),
                 sample.outward);
  Vec3 velocity = values_.Get(emitter_.velocity) +
                  outward * values_.Get(emitter_.outward_speed);
  if (cos_spread_ < 1) {
    velocity =
        random.InCone(Normalized(velocity), cos_spread_) * Length(velocity);
  }
  velocity *= 1 + values_.Get(emitter_.speed_variation) * random.Signed();
  velocity = Rotate(pose.rotation, velocity);
  if (const float share = values_.Get(emitter_.inherit_velocity); share != 0) {
    velocity += (InWorld(PoseAt(1, copy), sample.point) -
                 InWorld(PoseAt(0, copy), sample.point)) *
                (share * static_cast<float>(rate_));
  }
  particles.positions.Set(index, InWorld(pose, sample.point));
  particles.velocities.Set(index, velocity);

  if (!emitter_.mortal()) return;
  const double life =
      rate_ * values_.Get(emitter_.lifetime) *
      (1 + values_.Get(emitter_.lifetime_variation) * random.Signed());
  // The lifetime is a float, so it may be long by a part in ten million.
  const double steps_left = std::ceil(life * (1 - 2e-7) - (1 - moment));
  particles.born[index] = static_cast<uint32_t>(view_.step);
  particles.expires[index] =
      particles.born[index] +
      static_cast<uint32_t>(std::clamp(steps_left, 0.0, kLongestLife));
}

}  // namespace kinema
