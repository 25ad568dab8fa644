#include "client/render/spot.h"

namespace kinema::render {
namespace {

using footage::Form;
using footage::Piece;

Vec2 UvAt(const Thing& thing, footage::TextureUse use, const Corners& corners) {
  const footage::Mesh* mesh = thing.piece->mesh.get();
  if (mesh == nullptr) return Vec2(0);
  const std::vector<Vec2>& uvs =
      thing.uses[use]->second_uvs() ? mesh->second_uvs : mesh->uvs;
  return uvs.empty() ? Vec2(0)
                     : corners.Mix([&](uint32_t i) { return uvs[i]; });
}

// White where there is no such texture.
Vec4 Texel(const Thing& thing, footage::TextureUse use,
           const Corners& corners) {
  if (!thing.textures[use]) return Vec4(1);
  return thing.textures[use]->Sample(
      *thing.uses[use], UvAt(thing, use, corners),
      use == footage::kColorMap || use == footage::kGlowMap);
}

void Bump(const Thing& thing, const Corners& corners,
          const std::array<Vec3, 3>& points, Spot& spot) {
  const auto uv = [&](int corner) {
    return UvAt(thing, footage::kNormalMap, {{corners.vertices[corner], 0, 0}});
  };
  const Vec2 a = uv(1) - uv(0), b = uv(2) - uv(0);
  const float hand = a.x * b.y - a.y * b.x < 0 ? -1 : 1;
  const auto flat = [&](Vec3 way) {
    return Unit(way - spot.normal * dot(way, spot.normal), Vec3(0)) * hand;
  };
  const Vec3 right =
      flat((points[1] - points[0]) * b.y - (points[2] - points[0]) * a.y);
  // V runs down the image, and green points up it.
  const Vec3 up =
      flat((points[1] - points[0]) * b.x - (points[2] - points[0]) * a.x);
  const Vec3 bump =
      Vec3(Texel(thing, footage::kNormalMap, corners)) * 2.0F - 1.0F;
  spot.normal = Unit((right * bump.x + up * bump.y) *
                             thing.uses[footage::kNormalMap]->strength() +
                         spot.normal * bump.z,
                     spot.normal);
}

void Smooth(const Thing& thing, const Matrix& matrix, const Corners& corners,
            Vec3 way, Spot& spot) {
  const footage::Vertices& vertices = thing.piece->vertices();
  std::array<Vec3, 3> points;
  for (int i = 0; i < 3; ++i)
    points[i] =
        footage::Direction(matrix, vertices.positions[corners.vertices[i]]);
  spot.grain =
      std::max(distance(points[0], points[1]), distance(points[0], points[2]));
  if (!vertices.normals.empty()) {
    const glm::mat3 turn = footage::NormalMatrix(matrix);
    const Vec3 here = points[0] * corners.weights.x +
                      points[1] * corners.weights.y +
                      points[2] * corners.weights.z;
    const float side = dot(way, spot.face) < 0 ? 1 : -1;
    Vec3 sum(0);
    for (int i = 0; i < 3; ++i) {
      Vec3 normal =
          Unit(turn * vertices.normals[corners.vertices[i]], spot.face);
      if (dot(normal, spot.face) < 0) normal = -normal;
      sum += normal * corners.weights[i];
      // Hanika, "Hacking the Shadow Terminator", 2021.
      spot.lift -=
          normal * (side * corners.weights[i] *
                    std::min(side * dot(here - points[i], normal), 0.0F));
    }
    spot.normal = Unit(sum, spot.face);
  }
  if (thing.textures[footage::kNormalMap]) Bump(thing, corners, points, spot);
}

void FaceTheRay(Vec3 way, Spot& spot) {
  spot.from_outside = dot(way, spot.face) < 0;
  if (!spot.from_outside) {
    spot.face = -spot.face;
    spot.normal = -spot.normal;
  }
  // Near an outline a smooth normal may face away, and would leave it black.
  constexpr float kLeastFacing = 0.05F;
  if (const float facing = -dot(way, spot.normal); facing < kLeastFacing)
    spot.normal = Unit(spot.normal - way * (kLeastFacing - facing));
}

void TakeLook(const Thing& thing, Spot& spot) {
  const v1::Appearance& look = thing.piece->look;
  spot.glow = thing.glow;
  spot.metallic = look.metallic();
  spot.roughness = look.roughness();
  spot.is_lit = !look.unlit();
  if (look.opacity_meters() > 0) spot.opacity_meters = look.opacity_meters();
}

}  // namespace

Vec4 ColorAt(const Thing& thing, const Corners& corners) {
  const Piece& piece = *thing.piece;
  const bool varies = piece.form != Form::kVolume && piece.has_vertex_colors();
  Vec4 color = varies
                   ? corners.Mix([&](uint32_t i) { return piece.ColorOf(i); })
                   : piece.color;
  color *= Texel(thing, footage::kColorMap, corners);
  if (!thing.see_through) color.a = 1;
  if (piece.look.alpha_mode() == v1::ALPHA_MODE_MASK)
    color.a = color.a < piece.look.alpha_cutoff() ? 0 : 1;
  return color;
}

void Dress(const Thing& thing, const footage::Placement& placement,
           const Corners& corners, Vec3 way, Spot& spot) {
  const Piece& piece = *thing.piece;
  spot.normal = spot.face;
  if (piece.form == Form::kSurface)
    Smooth(thing, placement.matrix, corners, way, spot);
  FaceTheRay(way, spot);
  TakeLook(thing, spot);
  spot.color = ColorAt(thing, corners) * Vec4(placement.tint, 1);
  if (piece.form != Form::kPoints)
    spot.refractive_index = piece.look.refractive_index();
  spot.is_dry = spot.refractive_index > 0 && piece.has_vertex_colors() &&
                spot.color.a < 0.02F;
  // A ball is see-through once, and a container only at its back.
  if ((piece.is_wall && spot.from_outside) ||
      (piece.form == Form::kPoints && !spot.from_outside))
    spot.color.a = 0;
  spot.glow *= Vec3(Texel(thing, footage::kGlowMap, corners));
  const Vec4 finish = Texel(thing, footage::kMetalMap, corners);
  spot.metallic *= finish.b;
  spot.roughness *= finish.g;
  if (thing.textures[footage::kOcclusionMap]) {
    spot.occlusion =
        std::lerp(1.0F, Texel(thing, footage::kOcclusionMap, corners).r,
                  thing.uses[footage::kOcclusionMap]->strength());
  }
}

void DressPlane(const Thing& thing, Vec2 place, Vec3 way, Spot& spot) {
  // Things of the default colour would vanish against a ground of that colour.
  constexpr float kDimming = 0.5F;
  spot.normal = spot.face;
  spot.is_plane = true;
  spot.from_outside = dot(way, spot.face) < 0;
  if (!spot.from_outside) spot.normal = spot.face = -spot.face;
  TakeLook(thing, spot);
  spot.color = thing.piece->color * Vec4(Vec3(kDimming), 1);
  if (const auto& texture = thing.textures[footage::kColorMap])
    spot.color *= texture->Sample(*thing.uses[footage::kColorMap], place, true);
}

}  // namespace kinema::render
