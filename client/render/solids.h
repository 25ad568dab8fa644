// Everything that has a surface, ready for rays.

#ifndef KINEMA_CLIENT_RENDER_SOLIDS_H_
#define KINEMA_CLIENT_RENDER_SOLIDS_H_

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "client/render/prototype.h"
#include "client/render/spot.h"

namespace kinema::render {

// What is worth keeping from one picture to the next.
struct Stock {
  template <typename Source, typename Made>
  using Cache = std::map<std::weak_ptr<const Source>,
                         std::shared_ptr<const Made>, std::owner_less<>>;

  std::unique_ptr<RTCDeviceTy, decltype(&rtcReleaseDevice)> device = {
      rtcNewDevice(nullptr), rtcReleaseDevice};
  Cache<footage::Mesh, Prototype> prototypes;
  Cache<footage::Image, Texture> textures;
  std::set<std::string> warnings;
};

// The share of light that gets through so many metres of a medium.
Vec3 Clearness(Vec4 color, float metres);

class Solids {
 public:
  // `earlier` is empty, or the same pieces as the shutter opens. All must
  // outlive this.
  Solids(Stock& stock, const footage::Snapshot& snapshot,
         std::span<const footage::Piece> pieces,
         std::span<const footage::Piece> earlier, const Acuity& acuity);
  Solids(const Solids&) = delete;
  Solids& operator=(const Solids&) = delete;
  ~Solids() { rtcReleaseScene(scene_); }

  // Shortens the ray to what it meets.
  std::optional<Spot> Meet(Ray& ray) const;
  // The share of light that gets along the ray. Media do not bend it.
  Vec3 Transmission(const Ray& ray) const;

 private:
  struct Instance {
    const Thing* thing = nullptr;
    const footage::Placement* placement = nullptr;
    const Prototype* prototype = nullptr;
  };
  struct Plane {
    // How far along the ray it lies, or kFar.
    float Along(const Ray& ray) const;

    const Thing* thing = nullptr;
    Matrix inverse;
    Vec3 origin, normal;
  };
  struct Shadow;

  static void LetThrough(const RTCFilterFunctionNArguments* call);
  static Corners CornersOf(const Instance& instance, const RTCHit& hit);
  void Add(Stock& stock, const Thing& thing, const footage::Piece* earlier,
           const Acuity& acuity);

  RTCScene scene_;
  std::vector<Thing> things_;
  std::vector<std::shared_ptr<const Prototype>> prototypes_;
  std::vector<Instance> instances_;
  std::vector<Plane> planes_;
  bool any_lets_through_ = false;
};

}  // namespace kinema::render

#endif  // KINEMA_CLIENT_RENDER_SOLIDS_H_
