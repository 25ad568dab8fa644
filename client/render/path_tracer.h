// Follows light back from the eye.

#ifndef KINEMA_CLIENT_RENDER_PATH_TRACER_H_
#define KINEMA_CLIENT_RENDER_PATH_TRACER_H_

#include <optional>

#include "client/render/lights.h"
#include "client/render/media.h"
#include "client/render/reflection.h"
#include "client/render/sampler.h"
#include "client/render/solids.h"

namespace kinema::render {

// What arrives along one ray, in the parts that are smoothed apart.
struct Arrival {
  Vec3 Total() const { return exact + direct + indirect; }

  // From the sky, flames, smoke and glowing things, which need no smoothing.
  Vec3 exact = Vec3(0);
  // From surfaces: of the lights, and of all else.
  Vec3 direct = Vec3(0), indirect = Vec3(0);
  // Of those surfaces. Normals and positions are weighted by `cover`.
  Vec3 albedo = Vec3(0), normal = Vec3(0), position = Vec3(0);
  float cover = 0;
};

class PathTracer {
 public:
  struct Options {
    int bounces = 3;
    // In cells of a volume.
    float stride = 1;
    // From the eye to what it looks at. Planes fade into the sky far beyond it.
    float focus = 1;
  };

  PathTracer(const Solids& solids, const Media& media, const Lighting& lighting,
             const Options& options)
      : solids_(solids),
        media_(media),
        lighting_(lighting),
        options_(options) {}

  Arrival Trace(const Ray& ray, Sampler& sampler) const {
    return Follow(ray, {}, sampler);
  }

 private:
  // A medium, with the light that it scatters toward the eye.
  struct Depths {
    Vec4 color;
    Vec3 light;
    float opacity_meters = 1;
  };
  struct Path {
    int bounces = 0, refractions = 0;
    // How much of it reaches the eye, at most.
    float weight = 1;
    std::optional<Depths> within;
  };

  Arrival Follow(Ray ray, const Path& path, Sampler& sampler) const;
  Arrival Shade(const Spot& spot, const Ray& ray, Path path,
                Sampler& sampler) const;
  Arrival Refract(const Spot& spot, const Ray& ray, Path path,
                  Sampler& sampler) const;
  template <typename Response>
  Vec3 Direct(const Spot& spot, float time, Sampler& sampler,
              const Response& response) const;

  const Solids& solids_;
  const Media& media_;
  const Lighting& lighting_;
  Options options_;
};

}  // namespace kinema::render

#endif  // KINEMA_CLIENT_RENDER_PATH_TRACER_H_
