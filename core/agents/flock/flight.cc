#include "core/agents/flock/flight.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/agents/flock/obstacles.h"
#include "core/base/parallel.h"
#include "core/geometry/sampling.h"

namespace kinema::agents {
namespace {

Vec3 NoLongerThan(Vec3 vector, float most) {
  return vector * std::min(most / (Length(vector) + 1e-20F), 1.0F);
}

Vec3 NearestIn(const Bounds& box, Vec3 point) {
  return Min(Max(point, box.min), box.max);
}

}  // namespace

void Flight::Start(const Moment& moment) {
  constexpr int kTries = 32;
  const Affine& world = herd_.state->world;
  const std::optional<NodeShape>& given = herd_.source.shape;
  const Shape shape = given ? given->At(herd_.state->properties) : Shape();
  const bool filled =
      shape.is_primitive() ||
      (!shape.surface->is_curve() && IsClosed(*shape.surface->mesh()));
  const ShapeSampler sampler(shape.surface, filled);
  for (uint32_t agent = 0; agent < flock_.count; ++agent) {
    Random random = LotOf(moment.model, herd_.source, Lot::kPlace, agent);
    Vec3 position;
    for (int i = 0; i < kTries; ++i) {
      position = world.Point(sampler.Sample(shape, random).point);
      if (!NearestSurface(moment.interval.colliders, position,
                          2 * flock_.radius))
        break;
    }
    const Vec3 forward = Normalized(world.z, {0, 0, 1});
    const Vec3 facing =
        flock_.count == 1 ? forward : random.InCone(forward, 0.7F);
    flock_.Enter(herd_.View(moment), agent, position, facing,
                 herd_.state->pieces);
    herd_.troop->velocities[agent] = facing * herd_.Get(flock_.speed);
  }
  flock_.EvenOutPaces(*herd_.troop);
}

void Flight::Want(const Moment& moment) {
  std::vector<uint32_t>& legs = herd_.state->pieces.Mutable<Fliers>().legs;
  const Vec3 direction =
      flock_.migration_direction
          ? Normalized(herd_.Get(flock_.migration_direction), {})
          : Vec3();
  const float near = herd_.Get(flock_.sight);
  herd_.ForEach(moment, [&](uint32_t agent) {
    Wish& wish = herd_.wishes[agent] = {.vector = direction,
                                        .speed = herd_.SpeedOf(agent)};
    if (direction != Vec3()) wish.kind = Wish::Kind::kDirection;
    if (flock_.waypoints.empty()) return;
    wish.kind = Wish::Kind::kPlace;
    wish.place = flock_.waypoints[legs[agent] % flock_.waypoints.size()];
    const Vec3 position = herd_.troop->positions[agent];
    if (Distance(NearestIn(herd_.landmarks[wish.place].area.bounds(), position),
                 position) < near)
      ++legs[agent];
  });
}

Flight::Company Flight::CompanyOf(size_t i) const {
  const Mate& self = mates_[i];
  const float spacing = herd_.Get(flock_.spacing) * self.room;
  Company company = {.leg = self.leg};
  for (int rank = 0; rank < flock_.neighbors; ++rank) {
    const uint32_t found = nearest_.Ranked(rank)[i];
    if (found == nearest_.none()) break;
    const Mate& other = mates_[found];
    const Vec3 offset = other.position - self.position;
    if (const float square = SquaredLength(offset);
        square < spacing * spacing) {
      const float distance = std::sqrt(square);
      company.apart -=
          distance > 0
              ? offset *
                    ((spacing / std::max(distance, spacing / 4) - 1) / distance)
              : Random(0, 0, found, i).Direction();
    }
    company.offset += offset;
    company.velocity += other.velocity - self.velocity;
    company.leg = std::max(company.leg, other.leg);
    ++company.count;
  }
  return company;
}

Vec3 Flight::Homeward(const Mate& self) const {
  const Bounds& box = herd_.landmarks[*flock_.home].area.bounds();
  const float horizon = herd_.Get(flock_.time_horizon);
  const Vec3 soon = self.position + self.velocity * horizon,
             back = NearestIn(box, soon) - soon;
  if (back == Vec3()) return {};
  // It turns, since it cannot stop.
  const Vec3 facing = Normalized(self.velocity),
             inward = Normalized(back) +
                      Normalized(box.center() - self.position) * 0.5F;
  const Vec3 across = Normalized(inward - facing * Dot(inward, facing),
                                 Perpendiculars(facing)[0]);
  const float astray = std::min(1 - Dot(Normalized(inward), facing), 1.0F);
  return NoLongerThan(
      across * (5 * astray * Length(back) / (horizon * horizon)),
      0.5F * herd_.Get(flock_.acceleration));
}

Vec3 Flight::Steer(const Moment& moment, uint32_t agent,
                   const Company& company) const {
  // In 1/s: how fast each demand alone would be met.
  constexpr float kParting = 1.5F, kMatching = 3, kCentering = 0.5F,
                  kUrgency = 15, kMigrating = 0.6F, kCruising = 1.5F,
                  kLeveling = 0.5F;
  const Mate self = {herd_.troop->positions[agent],
                     herd_.troop->velocities[agent]};
  const Wish& wish = herd_.wishes[agent];
  const Vec3 facing = herd_.troop->facings[agent];
  const float most = herd_.Get(flock_.acceleration),
              speed = Length(self.velocity), cruise = herd_.Get(flock_.speed);
  Vec3 way = wish.vector;
  if (wish.kind == Wish::Kind::kPlace)
    way = herd_.landmarks[wish.place].area.center();
  if (wish.kind == Wish::Kind::kPlace || wish.kind == Wish::Kind::kPoint)
    way = Normalized(way - self.position, facing);
  // What lies behind is turned to, not braked for.
  if (const float ahead = Dot(way, facing); ahead < 0)
    way = Normalized(way - facing * ahead,
                     Normalized(Cross(facing, {0, 1, 0}), {1, 0, 0}));
  const Vec3 change = way * wish.speed - self.velocity;

  Budget budget(most);
  if (has_obstacles_) {
    const float clearance = 3 * herd_.RadiusOf(agent);
    const Lookout lookout = {
        self.position, facing, clearance,
        2 * clearance + speed * herd_.Get(flock_.time_horizon)};
    budget.Meet(
        AvoidObstacles(flock_.avoidance, moment.interval.colliders, lookout) *
        most);
  }
  budget.Meet(company.apart *
              (kParting * cruise * herd_.Get(flock_.separation)));
  if (flock_.home && !wish.closes_in) budget.Meet(Homeward(self));
  if (wish.urgent) budget.Meet(change * kUrgency);
  if (company.count > 0 && !wish.closes_in) {
    budget.Meet(company.velocity *
                (kMatching * herd_.Get(flock_.alignment) / company.count));
    budget.Meet(NoLongerThan(company.offset *
                                 (kCentering * cruise /
                                  herd_.Get(flock_.spacing) / company.count),
                             cruise) *
                herd_.Get(flock_.cohesion));
  }
  if (wish.urgent) return budget.sum();
  if (wish.kind == Wish::Kind::kNothing) {
    budget.Meet({0, -kLeveling * self.velocity.y, 0});
  } else {
    budget.Meet(change * (kMigrating * herd_.Get(flock_.migration_strength)));
  }
  budget.Meet(facing * (kCruising * (wish.speed - speed)));
  // A new whim each second, at a time of its own.
  Random whim(moment.model.settings().seed, herd_.source.id,
              static_cast<uint64_t>(moment.time + 0.618 * (agent % 1000)),
              agent);
  budget.Meet(
      Vec3{whim.Signed(), 0.5F * whim.Signed(), whim.Signed()} *
      (cruise * herd_.Get(flock_.wander) * std::min(company.count, 1.0F)));
  return budget.sum();
}

// Sets the velocity, the facing and the bank, within what the body can do.
// Returns the velocity.
Vec3 Flight::Fly(const Moment& moment, uint32_t agent, Vec3 acceleration) {
  constexpr float kRollingSeconds = 0.15F, kUsualGravity = 9.81F;
  Troop& troop = *herd_.troop;
  const float h = moment.h;
  const Vec3 facing = troop.facings[agent], before = troop.velocities[agent];
  const float along = Dot(acceleration, facing),
              least = std::min(herd_.Get(flock_.min_speed),
                               herd_.Get(flock_.speed));
  const float speed = std::clamp(Length(before) + along * h, least,
                                 std::max(herd_.TopSpeedOf(agent), least));
  const Vec3 across = acceleration - facing * along;
  const float most_turn =
      std::min(Radians(herd_.Get(flock_.turn_degrees_per_second)) * h, 1.0F);
  const Vec3 turn = NoLongerThan(across * (h / (speed + 1e-9F)), most_turn);
  troop.facings[agent] = Normalized(facing + turn, facing);
  // As in a balanced turn, where lift bears both the weight and the pull to the
  // side.
  const float sideways =
      Dot(turn, Normalized(Vec3{facing.z, 0, -facing.x}, {})) * speed /
      (h * kUsualGravity);
  const float steepest = Radians(herd_.Get(flock_.bank_degrees));
  // The arctangent, to a third of a degree.
  const float size = std::abs(sideways);
  const float angle = size < 1 ? size / (1 + 0.28F * size * size)
                               : kPi / 2 - size / (size * size + 0.28F);
  troop.banks[agent] = Lerp(troop.banks[agent],
                            std::copysign(std::min(angle, steepest), sideways),
                            std::min(h / kRollingSeconds, 1.0F));
  troop.phases[agent] = flock_.figure.PhaseAfter(troop.phases[agent], speed, h);
  return troop.velocities[agent] = troop.facings[agent] * speed;
}

bool Flight::Travel(const Moment& moment, uint32_t agent, Vec3 move) {
  constexpr int kMostSlides = 3;
  Troop& troop = *herd_.troop;
  Vec3& position = troop.positions[agent];
  const float radius = herd_.RadiusOf(agent);
  const Colliders& colliders = moment.interval.colliders;
  // Something may have moved into it.
  if (const auto near = NearestSurface(colliders, position, radius))
    position += near->normal * (radius - near->distance);
  for (int slide = 0; slide < kMostSlides; ++slide) {
    const std::optional<Contact> touch =
        FirstTouch(colliders, position, position + move, radius);
    if (!touch) {
      position += move;
      return slide > 0;
    }
    position = touch->center;
    move = (move - touch->normal * Dot(touch->normal, move)) *
           (1 - touch->fraction);
    Vec3& facing = troop.facings[agent];
    facing = Normalized(
        facing -
            touch->normal * (1.2F * std::min(Dot(touch->normal, facing), 0.0F)),
        touch->normal);
    troop.velocities[agent] = facing * Length(troop.velocities[agent]);
  }
  return true;
}

void Flight::Move(const Moment& moment) {
  Troop& troop = *herd_.troop;
  auto& fliers = herd_.state->pieces.Mutable<Fliers>();
  const Colliders& colliders = moment.interval.colliders;
  has_obstacles_ = !colliders.planes().empty() || !colliders.bounds().empty();
  moment.interval.fields.FindActingOn(herd_.node, forces_);
  const float sight = herd_.Get(flock_.sight);
  grid_.Build(troop.positions, herd_.members, sight / 2.99F, false);
  nearest_.Find(
      grid_, grid_,
      {flock_.neighbors, sight, true, troop.facings,
       std::cos(Radians(herd_.Get(flock_.field_of_view_degrees)) / 2) - 1e-6F},
      moment.crew);
  mates_.resize(grid_.size());
  moment.crew.ForEach(grid_.size(), 4 * kAgentsInChunk, [&](size_t i) {
    const uint32_t agent = grid_.members()[i];
    mates_[i] = {troop.positions[agent], troop.velocities[agent],
                 fliers.legs[agent], herd_.wishes[agent].room};
  });
  companies_.resize(grid_.size());
  places_.resize(flock_.capacity);
  for (uint32_t i = 0; i < grid_.size(); ++i) places_[grid_.members()[i]] = i;
  moment.crew.ForEach(grid_.size(), kAgentsInChunk,
                      [&](size_t i) { companies_[i] = CompanyOf(i); });
  // In their own order, so that threads do not share the State's cache lines.
  collisions_.assign(ChunkCount(grid_.size(), kAgentsInChunk), 0);
  moment.crew.ForEach(grid_.size(), kAgentsInChunk, [&](size_t i) {
    const uint32_t agent = herd_.members[i];
    const Company& company = companies_[places_[agent]];
    // Word that a waypoint has been reached spreads from one to the next.
    fliers.legs[agent] = company.leg;
    const Vec3 move =
        (Fly(moment, agent, Steer(moment, agent, company)) + forces_.wind) *
        moment.h;
    if (!has_obstacles_) {
      troop.positions[agent] += move;
    } else if (Travel(moment, agent, move)) {
      ++collisions_[i / kAgentsInChunk];
    }
  });
  fliers.collisions +=
      std::accumulate(collisions_.begin(), collisions_.end(), uint64_t{0});
}

}  // namespace kinema::agents
