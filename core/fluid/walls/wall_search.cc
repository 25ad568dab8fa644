#include "core/fluid/walls/wall_search.h"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "core/geometry/nearest_element.h"

namespace kinema::fluid {
namespace {

// In grains. Surfaces this close to one plane are flush, and a point this close
// outside a hollow shape belongs within.
constexpr float kFlush = 2e-3F, kHollowSlack = 0.02F;

Bounds BoxAround(Vec3 point, float range) {
  return Bounds{point, point}.Padded(range);
}

}  // namespace

Vec3 WallSearch::Inquiry::ToWorld(Vec3 own) const {
  return wall.pose.Point(placement != nullptr ? placement->Point(own) : own) +
         shift;
}

bool WallSearch::Focus(const Surroundings& around, const Bounds& box,
                       float grain) {
  around_ = &around;
  grain_ = grain;
  near_.clear();
  around.ForEachNear(box, [&](const Wall& wall) {
    if (wall.collider != nullptr && wall.speed == 0) {
      const Shape& shape = wall.collider->shape;
      const Bounds own = Transformed(wall.inverse, box);
      if (shape.kind == ShapeKind::kPlane && own.min.y > 0) return;
      const Vec3 far = Max(Abs(own.min), Abs(own.max));
      if (wall.collider->hollow && shape.is_primitive() &&
          ProximityToPrimitive(shape, far).distance < 0) {
        return;
      }
    }
    near_.push_back(&wall);
  });
  return !near_.empty();
}

void WallSearch::Offer(const Inquiry& inquiry, Proximity nearest) {
  const Wall& wall = inquiry.wall;
  if (nearest.distance > inquiry.range * wall.units) return;
  const Vec3 spot =
      inquiry.ToWorld(inquiry.local - nearest.normal * nearest.distance);
  const Vec3 normal = Normalized(wall.inverse.TransposedVector(
      inquiry.placement != nullptr ? inquiry.placement->Vector(nearest.normal)
                                   : nearest.normal));
  const float distance = Dot(normal, inquiry.point - spot);
  if (distance >= inquiry.range) return;
  found_.push_back({.wall = &wall,
                    .part = inquiry.part,
                    .spot = inquiry.point - normal * distance,
                    .normal = normal,
                    .distance = distance});
}

void WallSearch::AskInnerWalls(const Inquiry& inquiry, const Shape& shape) {
  const auto ask_flat = [&](int axis, float half) {
    for (const float side : {-1.0F, 1.0F}) {
      Offer(inquiry,
            {half - side * inquiry.local[axis], Vec3::Axis(axis) * -side});
    }
  };
  if (shape.kind == ShapeKind::kBox) {
    for (int axis = 0; axis < 3; ++axis) ask_flat(axis, shape.size[axis] / 2);
    return;
  }
  Shape round = shape;
  if (shape.kind == ShapeKind::kCylinder) {
    ask_flat(1, shape.length / 2);
    round.length = kInfinity;
  }
  const Proximity outward = ProximityToPrimitive(round, inquiry.local);
  Offer(inquiry, {-outward.distance, -outward.normal});
}

void WallSearch::AskTriangles(const Inquiry& inquiry, const Surface& surface) {
  const Wall& wall = inquiry.wall;
  const size_t first = found_.size();
  size_t nearest = first;
  bool behind = false;
  surface.tree().ForEachOverlap(
      BoxAround(inquiry.local, inquiry.range * wall.units),
      [&](uint32_t triangle) {
        std::array<Vec3, 3> corners = surface.mesh()->Corners(triangle);
        const Vec3 front =
            Cross(corners[1] - corners[0], corners[2] - corners[0]);
        const float height = Dot(front, inquiry.local - corners[0]);
        const float most = inquiry.range * wall.units;
        if (height * height > most * most * SquaredLength(front)) return;
        for (Vec3& corner : corners) corner = inquiry.ToWorld(corner);
        const auto [distance, normal] =
            ProximityToTriangle(corners, inquiry.point);
        if (distance >= inquiry.range) return;
        found_.push_back({&wall, inquiry.part, triangle,
                          inquiry.point - normal * distance, normal, distance});
        if (distance > found_[nearest].distance) return;
        nearest = found_.size() - 1;
        behind = height < 0;
      });
  if (!wall.has_inside || !behind || !surface.Contains(inquiry.local)) return;
  WallContact way_out = found_[nearest];
  way_out.normal = -way_out.normal;
  way_out.distance = -way_out.distance;
  way_out.triangle = WallContact::kNoTriangle;
  found_.resize(first);
  found_.push_back(way_out);
}

void WallSearch::AskShape(const Inquiry& inquiry, const Shape& shape) {
  if (shape.is_primitive()) {
    const Proximity nearest = ProximityToPrimitive(shape, inquiry.local);
    if (inquiry.wall.collider->hollow &&
        nearest.distance <= kHollowSlack * grain_ * inquiry.wall.units) {
      return AskInnerWalls(inquiry, shape);
    }
    return Offer(inquiry, nearest);
  }
  if (!shape.surface->is_curve()) return AskTriangles(inquiry, *shape.surface);
  shape.surface->tree().ForEachOverlap(
      BoxAround(inquiry.local,
                inquiry.range * inquiry.wall.units + shape.radius),
      [&](uint32_t segment) {
        Offer(inquiry, ProximityToElement(shape, segment, inquiry.local));
      });
}

void WallSearch::Ask(Inquiry inquiry) {
  const Collider& collider = *inquiry.wall.collider;
  if (collider.parts == nullptr) return AskShape(inquiry, collider.shape);
  const Vec3 whole = inquiry.local;
  collider.parts->tree.ForEachOverlap(
      BoxAround(whole, inquiry.range * inquiry.wall.units), [&](uint32_t i) {
        const ShapePart& part = collider.shape.surface->parts()[i];
        inquiry.part = i;
        inquiry.placement = &part.placement;
        inquiry.local = part.placement.InversePoint(whole);
        AskShape(inquiry, part.shape);
      });
}

void WallSearch::AskSheet(const Wall& wall, Vec3 point, float range,
                          float time) {
  const Sheet& sheet = *wall.sheet;
  const float radius = sheet.mesh().radius;
  sheet.tree().ForEachOverlap(
      BoxAround(point, range + radius), [&](uint32_t triangle) {
        auto [distance, normal] = ProximityToTriangle(
            sheet.Corners(triangle, around_->time() + time), point);
        distance -= radius;
        if (distance >= range) return;
        found_.push_back(
            {&wall, 0, triangle, point - normal * distance, normal, distance});
      });
}

std::span<const WallContact> WallSearch::Gather(Vec3 point, float range,
                                                float time) {
  found_.clear();
  for (const Wall* wall : near_) {
    if (wall->sheet != nullptr) {
      AskSheet(*wall, point, range, time);
      continue;
    }
    Vec3 local = wall->inverse.Point(point), shift;
    if (time > 0 && wall->speed > 0) {
      shift = wall->velocity.Point(local) * time;
      local -= wall->inverse.Vector(shift);
    }
    Ask({*wall, point, range, shift, local});
  }
  std::ranges::sort(found_, {}, [](const WallContact& contact) {
    return std::tie(contact.distance, contact.wall, contact.part,
                    contact.triangle);
  });
  return found_;
}

std::span<const WallContact> WallSearch::Near(Vec3 point, float range) {
  constexpr float kLeastShare = 0.02F;
  Gather(point, range, 0);
  size_t kept = 0;
  for (WallContact contact : found_) {
    for (const WallContact& nearer : std::span(found_).first(kept)) {
      const float height = Dot(nearer.normal, contact.spot - nearer.spot);
      contact.share *=
          std::clamp(2 * height / std::max(nearer.distance, grain_ / 8), 0.0F,
                     1.0F) *
          std::min(1 - Dot(nearer.normal, contact.normal), 1.0F);
    }
    if (contact.share > kLeastShare) found_[kept++] = contact;
    if (kept == kMostContacts) break;
  }
  return std::span(found_).first(kept);
}

std::array<Vec3, 3> WallSearch::CornersOf(const WallContact& contact,
                                          float time) const {
  const Wall& wall = *contact.wall;
  if (wall.sheet != nullptr)
    return wall.sheet->Corners(contact.triangle, around_->time() + time);
  const Surface* surface = wall.collider->shape.surface;
  Isometry placement;
  if (wall.collider->parts != nullptr) {
    placement = surface->parts()[contact.part].placement;
    surface = surface->parts()[contact.part].shape.surface;
  }
  std::array<Vec3, 3> corners = surface->mesh()->Corners(contact.triangle);
  for (Vec3& corner : corners) {
    corner = placement.Point(corner);
    corner = wall.pose.Point(corner) + wall.velocity.Point(corner) * time;
  }
  return corners;
}

bool WallSearch::IsHidden(const WallContact& contact, const WallContact& front,
                          float time) const {
  const auto height = [&](Vec3 point) {
    return Dot(front.normal, point - front.spot);
  };
  const float flush = kFlush * grain_;
  if (height(contact.spot) > flush) return false;
  if (contact.wall != front.wall && contact.wall->speed + front.wall->speed > 0)
    return false;
  if (contact.triangle == WallContact::kNoTriangle) {
    return height(contact.spot) > -flush && front.distance > 4 * flush;
  }
  return std::ranges::all_of(CornersOf(contact, time), [&](Vec3 corner) {
    return height(corner) <= flush;
  });
}

float WallSearch::TravelOf(Vec3 point, Vec3 move) const {
  const float h = around_->h();
  float travel = 0;
  for (const Wall* wall : near_) {
    travel = std::max(
        travel,
        wall->sheet != nullptr || wall->speed == 0
            ? Length(move) + wall->speed * h
            : Length(move -
                     wall->velocity.Point(wall->inverse.Point(point)) * h));
  }
  return travel;
}

bool WallSearch::IsBuried(Vec3 point) const {
  return std::ranges::any_of(near_, [&](const Wall* wall) {
    return wall->has_inside && !wall->collider->shape.is_primitive() &&
           wall->collider->shape.surface->Contains(wall->inverse.Point(point));
  });
}

}  // namespace kinema::fluid
