#include "core/fluid/liquid/touches.h"

#include <algorithm>
#include <cmath>

namespace kinema::fluid {
namespace {

// Fewer lie closer together, and so have fewer walls to ask.
constexpr size_t kParticlesInFocus = 32;

}  // namespace

void Touches::Find(const Pool& pool, const Surroundings& around, float range,
                   Crew& crew) {
  range_ = range * pool.spacing;
  chunks_.resize(pool.chunk_count());
  runs_.assign(pool.size(), {});
  pool.ForChunks(crew, [&](size_t chunk, size_t begin, size_t end, int member) {
    WallSearch& search = workers_[member].search;
    std::vector<Touch>& touches = chunks_[chunk].touches;
    touches.clear();
    for (size_t first = begin; first < end; first += kParticlesInFocus) {
      const size_t last = std::min(first + kParticlesInFocus, end);
      if (!search.Focus(around, pool.BoundsOf(first, last).Padded(range_),
                        pool.spacing)) {
        continue;
      }
      for (size_t i = first; i < last; ++i) {
        const auto near = search.Near(pool.PositionOf(i), range_);
        runs_[i] = {static_cast<uint16_t>(touches.size()),
                    static_cast<uint16_t>(near.size())};
        for (const WallContact& contact : near)
          touches.push_back({contact, static_cast<uint32_t>(i)});
      }
    }
  });
  yielding_.clear();
  if (std::ranges::none_of(around.walls(), &Wall::yields)) return;
  for (const Chunk& chunk : chunks_) {
    for (const Touch& touch : chunk.touches) {
      const WallContact& contact = touch.contact;
      if (contact.wall->yields()) yielding_.push_back(&touch);
      if (contact.wall->sheet == nullptr || contact.distance > pool.spacing)
        continue;
      contact.wall->sheet->Wet(
          contact.triangle, contact.spot, around.time(),
          contact.share * pool.spacing * pool.spacing * around.h(),
          pool.density * pool.places[touch.particle][3]);
    }
  }
}

// Takes one particle along its move in short pieces. Each is kept in front of
// the planes that touch the convex bits of wall near it, so none is crossed.
class Touches::Mover {
 public:
  Mover(const Surroundings& around, float spacing, float skin, Worker& worker,
        std::vector<Blow>& blows)
      : around_(around),
        spacing_(spacing),
        skin_(skin),
        search_(worker.search),
        limits_(worker.limits),
        blows_(blows) {}

  // No wall is within `clear`. Returns whether any was in the way.
  bool Steer(Vec3 point, float clear, float mass, Vec3& move, Vec3& velocity) {
    constexpr float kLongestPiece = 0.5F, kMostPieces = 64;
    const float travel = search_.TravelOf(point, move);
    if (travel + skin_ <= clear) return false;
    const int pieces = static_cast<int>(std::fmin(
        std::ceil(travel / (kLongestPiece * spacing_) + 1e-6F), kMostPieces));
    if (pieces > 2 && search_.Gather(point, travel + skin_, 0).empty())
      return false;
    const float share = 1 / static_cast<float>(pieces);
    // Moving walls, and the lifting of what is too close, add to a piece.
    const bool squeezed = clear < skin_ || search_.HasWall(true);
    const float range = skin_ + 1.25F * travel * share +
                        (squeezed ? kQuickestLift * spacing_ : 0);
    const float longest =
        search_.HasWall(false) ? range - skin_ / 2 : kInfinity;
    Vec3 piece = move * share;
    move = {};
    bool stopped = false;
    for (int i = 0; i < pieces; ++i) {
      FindLimits(point + move, range,
                 static_cast<float>(i) * share * around_.h(),
                 share * around_.h());
      const Vec3 wanted = piece;
      const bool is_free = Clip(0, piece);
      Vec3 lifted = piece;
      Clip(share, lifted);
      if (const float length = Length(lifted); length > longest)
        lifted *= longest / length;
      if (piece != wanted) Stop(piece, share, is_free ? mass : 0, velocity);
      stopped |= lifted != wanted;
      move += lifted;
    }
    return stopped;
  }

 private:
  // In spacings a substep.
  static constexpr float kQuickestLift = 0.25F;

  void FindLimits(Vec3 point, float range, float time, float seconds) {
    limits_.clear();
    const auto found = search_.Gather(point, range, time);
    for (const WallContact& contact : found) {
      if (!limits_.empty() && search_.IsHidden(contact, found[0], time))
        continue;
      const Vec3 velocity = around_.VelocityOf(contact);
      limits_.push_back({&contact, velocity,
                         Dot(contact.normal, velocity) * seconds +
                             std::min(skin_ - contact.distance, 0.0F)});
    }
  }

  // What is within its skin is lifted out over several substeps, by `lifting`
  // of one. Returns whether the limits leave room. If not, moving solids are
  // the first to be entered, since what is inside them finds its way out; then
  // any wall that moves.
  bool Clip(float lifting, Vec3& piece) const {
    constexpr int kFairPasses = 5, kSkinPasses = 7, kPasses = 10;
    for (int pass = 0; pass < kPasses; ++pass) {
      float worst = 0;
      for (const Limit& limit : limits_) {
        const WallContact& contact = *limit.contact;
        if (contact.wall->speed > 0 &&
            pass >= (contact.wall->has_inside ? kFairPasses : kSkinPasses))
          continue;
        const float lift = std::clamp((skin_ - contact.distance) / 2, 0.0F,
                                      kQuickestLift * spacing_);
        const float depth =
            limit.least + lift * lifting - Dot(contact.normal, piece);
        if (depth <= 0) continue;
        piece += contact.normal * depth;
        worst = std::max(worst, depth);
      }
      if (worst < skin_ / 16) return pass < kFairPasses;
    }
    return false;
  }

  // Takes from the velocity what runs into the limits that `piece` rests on.
  void Stop(Vec3 piece, float share, float mass, Vec3& velocity) {
    for (const auto& [contact, wall_velocity, least] : limits_) {
      const Vec3 normal = contact->normal;
      if (Dot(normal, piece) > least + skin_ * share / 16) continue;
      const float closing = Dot(normal, wall_velocity - velocity);
      if (closing <= 0) continue;
      velocity += normal * closing;
      if (mass > 0 && contact->wall->yields())
        blows_.push_back({*contact, normal * (-closing * mass), mass});
    }
  }

  const Surroundings& around_;
  float spacing_, skin_;
  WallSearch& search_;
  std::vector<Limit>& limits_;
  std::vector<Blow>& blows_;
};

void Touches::Move(std::span<const Quad> moves, float skin, Pool& pool,
                   const Surroundings& around, Crew& crew) {
  const float spacing = pool.spacing;
  pool.ForChunks(crew, [&](size_t chunk, size_t begin, size_t end, int member) {
    chunks_[chunk].blows.clear();
    Mover mover(around, spacing, skin * spacing, workers_[member],
                chunks_[chunk].blows);
    for (size_t first = begin; first < end; first += kParticlesInFocus) {
      const size_t last = std::min(first + kParticlesInFocus, end);
      float farthest = 0;
      for (size_t i = first; i < last; ++i)
        farthest = std::max(farthest, quad::Sum(moves[i] * moves[i]));
      const bool walled = workers_[member].search.Focus(
          around,
          pool.BoundsOf(first, last)
              .Padded((std::sqrt(farthest) + 1) * spacing),
          spacing);
      for (size_t i = first; i < last; ++i) {
        Vec3 move = quad::Store(moves[i]) * spacing;
        Vec3 velocity = quad::Store(pool.velocities[i]) * spacing;
        if (walled &&
            mover.Steer(pool.PositionOf(i),
                        Of(i).empty() ? range_ : Of(i)[0].contact.distance,
                        pool.places[i][3] * pool.unit_mass(), move, velocity)) {
          pool.places[i] += quad::Load(move / spacing);
          pool.velocities[i] = quad::Load(velocity / spacing);
        } else {
          pool.places[i] += moves[i];
        }
      }
    }
  });
  blows_.clear();
  for (const Chunk& chunk : chunks_)
    blows_.insert(blows_.end(), chunk.blows.begin(), chunk.blows.end());
  around.Strike(blows_);
}

}  // namespace kinema::fluid
