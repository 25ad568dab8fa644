// Smoke, fire and cloud. The light in them is found once for each picture, on a
// coarse grid, so that marching through them is quick and hardly noisy.

#ifndef KINEMA_CLIENT_RENDER_MEDIA_H_
#define KINEMA_CLIENT_RENDER_MEDIA_H_

#include <array>
#include <span>
#include <vector>

#include "client/footage/pieces.h"
#include "client/render/grid.h"
#include "client/render/lights.h"
#include "client/render/solids.h"

namespace kinema::render {

class Media {
 public:
  // What lies along a ray.
  struct Veil {
    Vec3 light = Vec3(0);
    float clear = 1;
  };

  // The pieces must outlive it.
  explicit Media(std::span<const footage::Piece> pieces);

  bool empty() const { return clouds_.empty(); }

  // Lamps that stand for the flames.
  std::vector<Light> Firelight() const;
  void Illuminate(const Lighting& lighting, const Solids& solids);

  // `stride` is in cells, and `jitter` from 0 to 1.
  Veil March(const Ray& ray, float stride, float jitter) const;
  // The share of light that gets along the ray.
  float Transmission(const Ray& ray, float jitter) const;

 private:
  static constexpr int kGlowSteps = 64;

  struct Cloud {
    Cloud(const footage::Piece& piece, const Matrix& placement);

    Ray InCells(Ray ray) const;
    // The glow, and the rate in 1/m at which it takes the place of what lies
    // behind.
    Vec4 FlameAt(float heat_share) const;
    float Depth(const Ray& ray, float jitter) const;
    void March(const Ray& ray, float stride, float jitter, Veil& veil) const;
    Vec3 LightAt(Vec3 point, const Lighting& lighting,
                 const Solids& solids) const;

    Grid grid, coarse;
    // The fine cells along a coarse one.
    int block = 1;
    Matrix to_cells, from_cells;
    const float* density = nullptr;
    // Null without flames.
    const float* heat = nullptr;
    Vec3 color;
    std::array<Vec4, kGlowSteps> flames = {};
    // For each coarse cell. It is busy if anything is in or next to it.
    std::vector<float> mean_density;
    std::vector<uint8_t> busy;
    std::vector<Vec3> light;
  };

  std::vector<Cloud> clouds_;
};

}  // namespace kinema::render

#endif  // KINEMA_CLIENT_RENDER_MEDIA_H_
