// A snapshot's drawables, reduced to the few forms that renderers and files
// have.

#ifndef KINEMA_CLIENT_FOOTAGE_PIECES_H_
#define KINEMA_CLIENT_FOOTAGE_PIECES_H_

#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <tuple>
#include <vector>

#include "client/footage/snapshot.h"

namespace kinema::footage {

enum class Form : uint8_t { kSurface, kCurves, kPoints, kPlane, kVolume };

struct Placement {
  // To the world's space.
  Matrix matrix = kIdentity;
  // Linear. It multiplies the colour.
  Vec3 tint = Vec3(1);
  uint32_t id = 0;
};

// One thing with one look, drawn at each of its placements. It points into its
// snapshot.
struct Piece {
  // The same for one thing from frame to frame.
  using Key = std::tuple<uint64_t, int, int>;
  Key key() const { return {node->id(), drawable_index, part}; }

  const v1::Drawable& drawable() const {
    return node->drawables(drawable_index);
  }
  const Vertices& vertices() const { return moved ? *moved : mesh->rest; }
  // Linear, without a placement's tint or any texture.
  Vec4 ColorOf(size_t vertex) const;
  bool has_vertex_colors() const {
    return !vertices().colors.empty() || (mesh && !mesh->rest.colors.empty());
  }
  float RadiusOf(size_t point) const;

  const v1::NodeFrame* node = nullptr;
  int drawable_index = 0, part = 0;
  Form form = Form::kSurface;
  v1::Appearance look;
  // The look's, made linear, with an opacity of 1 unless that counts.
  Vec4 color = Vec4(1);
  // For a surface or curves.
  std::shared_ptr<const Mesh> mesh;
  // Null unless it deforms. Its colours stand in for the look's.
  std::shared_ptr<const Vertices> moved;
  // Of curves, before their placement.
  float radius = 0;
  std::vector<Placement> placements;
  // Whether those are instances, even if there is only one.
  bool repeated = false;
  // Whether only its far side is to be drawn, as for a container.
  bool is_wall = false;
};

// The node's placement, or those of the drawable's instances.
std::vector<Placement> PlacementsOf(const v1::NodeFrame& node,
                                    const v1::Drawable& drawable);

// Null if the node has none.
const v1::CameraDrawable* CameraOf(const v1::NodeFrame& node);
const v1::LightDrawable* LightOf(const v1::NodeFrame& node);

struct FlattenOptions {
  // Whether many copies of a round shape take fewer triangles each.
  bool thrifty = true;
  // Curves with no more points than this become tubes.
  size_t tubes_up_to = 0;
  // If above 0, planes become squares of this side.
  float plane_size = 0;
  bool skeletons = true;
};

// It keeps the meshes that it makes, so that they stay the same from one
// snapshot to the next.
class Flattener {
 public:
  explicit Flattener(const FlattenOptions& options) : options_(options) {}

  // Without cameras, lights and hidden nodes.
  std::vector<Piece> Flatten(const Snapshot& snapshot);

 private:
  enum class Made : uint8_t { kShape, kEdges, kTubes, kPlane, kBone };
  using Recipe =
      std::tuple<Made, std::array<float, 5>, std::shared_ptr<const Mesh>>;

  std::shared_ptr<const Mesh> Make(const Recipe& recipe,
                                   const std::function<Mesh()>& make);
  std::shared_ptr<const Mesh> MakeShape(const v1::ShapeDrawable& shape,
                                        size_t copies);
  void AddDrawable(const Snapshot& snapshot, Piece piece);
  void AddShape(Piece piece);
  void AddCurves(Piece piece);
  void AddSkeleton(const Rig& rig, const Piece& whole);
  void AddBones(const Rig& rig, std::span<const Matrix> joints,
                const Piece& posed);
  void Add(Piece piece);

  FlattenOptions options_;
  std::vector<Piece> pieces_;
  std::map<Recipe, std::shared_ptr<const Mesh>> made_, made_before_;
};

}  // namespace kinema::footage

#endif  // KINEMA_CLIENT_FOOTAGE_PIECES_H_
