#include "client/render/solids.h"

#include <algorithm>

#include "fmt/core.h"

namespace kinema::render {
namespace {

using footage::Form;
using footage::Piece;

Thing ThingOf(Stock& stock, const footage::Snapshot& snapshot,
              const Piece& piece) {
  Thing thing = {
      .piece = &piece,
      .uses = footage::TexturesOf(piece.look),
      .glow = footage::LinearColor(piece.look.emissive()),
      .see_through = piece.look.alpha_mode() != v1::ALPHA_MODE_UNSPECIFIED ||
                     (piece.moved && !piece.moved->colors.empty()),
      // A bulb would otherwise shut its own light in.
      .casts_shadow =
          !piece.is_wall && footage::LightOf(*piece.node) == nullptr};
  if (piece.form == Form::kPoints && piece.drawable().points().merged())
    thing.see_through = false;
  for (size_t i = 0; i < thing.uses.size(); ++i) {
    if (thing.uses[i] == nullptr) continue;
    const auto& image = snapshot.images.at(thing.uses[i]->image());
    const auto [entry, is_new] = stock.textures.try_emplace(image);
    if (is_new) entry->second = Texture::Decode(*image);
    thing.textures[i] = entry->second;
    if (!entry->second)
      stock.warnings.insert(
          fmt::format("a texture of \"{}\" is damaged, and is left out",
                      piece.node->name()));
  }
  return thing;
}

RTCRay ToEmbree(const Ray& ray) {
  return {
      ray.origin.x, ray.origin.y, ray.origin.z, ray.near, ray.way.x, ray.way.y,
      ray.way.z,    ray.time,     ray.far,      ~0U,      0,         0};
}

// Embree stops the program at a ray that is not finite.
bool IsUsable(const Ray& ray) {
  return dot(ray.origin, ray.origin) + dot(ray.way, ray.way) < 1e34F &&
         ray.near < ray.far;
}

bool IsDrawable(const Matrix& matrix) {
  return std::isnormal(determinant(glm::mat3(matrix)));
}

}  // namespace

Vec3 Clearness(Vec4 color, float metres) {
  // Of a metre, so that even an opaque sea shows what lies just under it.
  constexpr float kLeastClear = 0.02F;
  const Vec3 hue = mix(Vec3(1), Vec3(color) / std::max(Largest(color), 1e-3F),
                       0.8F * color.a);
  const Vec3 clear = hue * std::max(1 - color.a, kLeastClear);
  return exp(log(clear) * std::min(metres, 1e6F));
}

struct Solids::Shadow {
  RayContext context;
  const Solids* solids = nullptr;
  Vec3 way, light = Vec3(1);
  // The length of the ray within a medium, and the last colour of that.
  float submerged = 0;
  Vec4 medium = Vec4(0);
};

float Solids::Plane::Along(const Ray& ray) const {
  const float along = dot(origin - ray.origin, normal) / dot(ray.way, normal);
  // Whatever lies flat on it shows.
  return along > ray.near && along * 1.0001F < ray.far ? along : kFar;
}

void Solids::Add(Stock& stock, const Thing& thing, const Piece* earlier,
                 const Acuity& acuity) {
  const Piece& piece = *thing.piece;
  const bool lasts = piece.form == Form::kSurface && !piece.moved;
  std::shared_ptr<const Prototype> own;
  std::shared_ptr<const Prototype>& prototype =
      lasts ? stock.prototypes[piece.mesh] : own;
  const bool deforms = earlier != nullptr && piece.moved &&
                       earlier->moved->positions != piece.moved->positions;
  if (!prototype)
    prototype = std::make_shared<const Prototype>(
        stock.device.get(), piece, deforms ? earlier->moved.get() : nullptr,
        acuity);
  prototypes_.push_back(prototype);
  for (size_t i = 0; i < piece.placements.size(); ++i) {
    const Matrix& now = piece.placements[i].matrix;
    if (!IsDrawable(now)) continue;
    const Matrix& before =
        earlier != nullptr ? earlier->placements[i].matrix : now;
    const bool moves = before != now && IsDrawable(before) &&
                       IsDrawable((before + now) / 2.0F);
    RTCGeometry geometry =
        rtcNewGeometry(stock.device.get(), RTC_GEOMETRY_TYPE_INSTANCE);
    rtcSetGeometryInstancedScene(geometry, prototype->scene());
    rtcSetGeometryTimeStepCount(geometry, moves ? 2 : 1);
    if (moves)
      rtcSetGeometryTransform(geometry, 0, RTC_FORMAT_FLOAT4X4_COLUMN_MAJOR,
                              &before);
    rtcSetGeometryTransform(geometry, moves ? 1 : 0,
                            RTC_FORMAT_FLOAT4X4_COLUMN_MAJOR, &now);
    rtcCommitGeometry(geometry);
    rtcAttachGeometryByID(scene_, geometry, instances_.size());
    rtcReleaseGeometry(geometry);
    instances_.push_back({&thing, &piece.placements[i], prototype.get()});
  }
}

Solids::Solids(Stock& stock, const footage::Snapshot& snapshot,
               std::span<const Piece> pieces, std::span<const Piece> earlier,
               const Acuity& acuity)
    : scene_(rtcNewScene(stock.device.get())) {
  const auto has_expired = [](const auto& entry) {
    return entry.first.expired();
  };
  std::erase_if(stock.prototypes, has_expired);
  std::erase_if(stock.textures, has_expired);
  things_.reserve(pieces.size());
  for (size_t i = 0; i < pieces.size(); ++i) {
    const Piece& piece = pieces[i];
    if (piece.form == Form::kVolume &&
        piece.drawable().volume().distances().empty())
      continue;
    const Thing& thing = things_.emplace_back(ThingOf(stock, snapshot, piece));
    any_lets_through_ |= thing.see_through || !thing.casts_shadow;
    if (piece.form != Form::kPlane) {
      Add(stock, thing, earlier.empty() ? nullptr : &earlier[i], acuity);
      continue;
    }
    for (const footage::Placement& placement : piece.placements) {
      if (!IsDrawable(placement.matrix)) continue;
      planes_.push_back({&thing, footage::InverseOf(placement.matrix),
                         placement.matrix[3],
                         Unit(footage::NormalMatrix(placement.matrix)[1])});
    }
  }
  rtcSetSceneFlags(scene_, kAllowsRayFilter);
  rtcCommitScene(scene_);
}

Corners Solids::CornersOf(const Instance& instance, const RTCHit& hit) {
  const Piece& piece = *instance.thing->piece;
  if (piece.form == Form::kSurface) {
    const uint32_t* first = &piece.mesh->indices[size_t{3} * hit.primID];
    return {{first[0], first[1], first[2]}, {1 - hit.u - hit.v, hit.u, hit.v}};
  }
  if (piece.form != Form::kCurves) return {{hit.primID, 0, 0}};
  const uint32_t first = instance.prototype->FirstVertexOf(hit.primID);
  return {{first, first + 1, 0}, {1 - hit.u, hit.u, 0}};
}

std::optional<Spot> Solids::Meet(Ray& ray) const {
  if (!IsUsable(ray)) return std::nullopt;
  RTCRayHit query = {ToEmbree(ray), {.geomID = RTC_INVALID_GEOMETRY_ID}};
  Intersect(scene_, query);
  ray.far = query.ray.tfar;
  const Plane* nearest = nullptr;
  for (const Plane& plane : planes_) {
    if (const float along = plane.Along(ray); along < kFar) {
      ray.far = along;
      nearest = &plane;
    }
  }
  if (nearest == nullptr && query.hit.geomID == RTC_INVALID_GEOMETRY_ID)
    return std::nullopt;
  Spot spot = {.position = ray.At(ray.far)};
  spot.margin = 2e-5F * (Largest(abs(spot.position)) + ray.far);
  if (nearest != nullptr) {
    const Vec3 own = footage::Point(nearest->inverse, spot.position);
    spot.face = nearest->normal;
    DressPlane(*nearest->thing, {own.x, own.z}, ray.way, spot);
    return spot;
  }
  const RTCHit& hit = query.hit;
  const Instance& instance = instances_[hit.instID[0]];
  spot.face = Unit(footage::NormalMatrix(instance.placement->matrix) *
                   Unit({hit.Ng_x, hit.Ng_y, hit.Ng_z}));
  Dress(*instance.thing, *instance.placement, CornersOf(instance, hit), ray.way,
        spot);
  return spot;
}

void Solids::LetThrough(const RTCFilterFunctionNArguments* call) {
  Shadow& shadow = *reinterpret_cast<Shadow*>(call->context);
  const auto& hit = *reinterpret_cast<const RTCHit*>(call->hit);
  const Instance& instance = shadow.solids->instances_[hit.instID[0]];
  const Thing& thing = *instance.thing;
  if (thing.casts_shadow) {
    if (!thing.see_through) return;
    const Vec4 color = ColorAt(thing, CornersOf(instance, hit));
    if (thing.piece->look.refractive_index() == 0 ||
        thing.piece->form == Form::kPoints) {
      shadow.light *= 1 - color.a;
      if (Largest(shadow.light) < 0.01F) return;
    } else {
      // Hits come in any order, so each adds or takes off its own distance.
      const Vec3 face = footage::NormalMatrix(instance.placement->matrix) *
                        Vec3(hit.Ng_x, hit.Ng_y, hit.Ng_z);
      shadow.submerged +=
          std::copysign(reinterpret_cast<const RTCRay*>(call->ray)->tfar,
                        dot(face, shadow.way));
      shadow.medium = color;
      shadow.light *= 0.93F;
    }
  }
  *call->valid = 0;
}

Vec3 Solids::Transmission(const Ray& ray) const {
  if (!IsUsable(ray)) return Vec3(1);
  Shadow shadow = {.solids = this, .way = ray.way};
  for (const Plane& plane : planes_) {
    if (plane.Along(ray) < kFar)
      shadow.light *= 1 - plane.thing->piece->color.a;
  }
  if (shadow.light == Vec3(0)) return shadow.light;
  RTCRay query = ToEmbree(ray);
  Occlude(scene_, query, shadow.context,
          any_lets_through_ ? LetThrough : nullptr);
  if (query.tfar < 0) return Vec3(0);
  // Half of what a medium takes out still arrives, scattered.
  return shadow.submerged > 0
             ? shadow.light * Clearness(shadow.medium, shadow.submerged / 2)
             : shadow.light;
}

}  // namespace kinema::render
