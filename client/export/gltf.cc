// Animated glTF. A mesh that deforms has a morph target for each frame, and one
// whose topology changes is a flipbook of nodes.

#include <map>
#include <memory>
#include <numbers>
#include <optional>
#include <tuple>

#include "client/export/formats.h"
#include "client/export/gltf_figure.h"
#include "client/footage/primitives.h"

namespace kinema::exporting {
namespace {

// A piece for as long as it keeps one mesh.
struct Take {
  // The node that carries it.
  size_t owner = 0;
  std::string name;
  size_t first = 0, last = 0, mesh = 0;
  // The rest is for one that deforms.
  std::shared_ptr<const footage::Mesh> source;
  footage::Vertices base, latest;
  size_t material = 0;
  // The frame of each morph target.
  std::vector<size_t> targets;
};

class GltfWriter : public Writer {
 public:
  explicit GltfWriter(Job& job) : job_(job), stock_(job) {}

  void Add(size_t frame, const Snapshot& snapshot) override {
    frame_ = frame;
    snapshot_ = &snapshot;
    for (const v1::NodeFrame& node : snapshot.frame.nodes()) AddNode(node);
    for (const Piece& piece : job_.Flatten(flattener_, snapshot))
      AddPiece(piece);
    std::erase_if(takes_, [&](const auto& entry) {
      if (entry.second.last < frame) End(entry.second);
      return entry.second.last < frame;
    });
  }

  void Finish() override {
    for (const auto& [key, take] : takes_) End(take);
    for (auto& [id, node] : nodes_) node.Finish(document());
    for (auto& [key, copy] : copies_) copy.mover.Finish(document());
    for (auto& [key, figure] : figures_) figure.Finish(document());
    document().Write();
  }

 private:
  struct Copy {
    GltfMover mover;
    Vec3 tint;
  };
  // A piece, the copy's id, and the untinted mesh or the rig.
  using CopyKey = std::tuple<Piece::Key, uint32_t, uint64_t>;

  GltfDocument& document() { return stock_.document; }

  // One that glTF cannot animate keeps its first value.
  bool IsNew(const v1::NodeFrame& node, const char* what,
             const std::string& value) {
    const auto [first, is_new] =
        firsts_.emplace(std::pair(node.id(), what), value);
    if (first->second != value)
      job_.Warn(
          fmt::format("changes to its {} are left out; USD keeps them", what),
          node.name());
    return is_new;
  }

  // Cameras and lights of glTF face -Z.
  Json& AddFacingBack(const v1::NodeFrame& node, const char* what) {
    Json& child =
        document().At("nodes", document().AddNode(node.name() + " " + what,
                                                  nodes_.at(node.id()).node()));
    child["rotation"] = {0, 1, 0, 0};
    return child;
  }

  void AddCamera(const v1::NodeFrame& node, const v1::CameraDrawable& camera) {
    if (!IsNew(node, "lens", camera.SerializeAsString())) return;
    Json lens = {{"yfov", glm::radians(camera.field_of_view_degrees())},
                 {"znear", camera.near()},
                 {"zfar", camera.far()}};
    if (camera.aspect() > 0) lens["aspectRatio"] = camera.aspect();
    const size_t index = document().Add("cameras", {{"name", node.name()},
                                                    {"type", "perspective"},
                                                    {"perspective", lens}});
    AddFacingBack(node, "camera")["camera"] = index;
  }

  void AddLight(const v1::NodeFrame& node, const v1::LightDrawable& light) {
    if (!IsNew(node, "light", light.SerializeAsString())) return;
    Json lamp = {
        {"name", node.name()},
        {"type",
         light.kind() == v1::LIGHT_KIND_DIRECTIONAL ? "directional" : "point"},
        {"color", JsonOf(min(Vec3(footage::LinearColor(light.color())), 1.0F))},
        {"intensity", light.intensity() * std::numbers::pi}};
    if (light.kind() == v1::LIGHT_KIND_SPOT) {
      const double outer =
          glm::radians(std::clamp<double>(light.cone_degrees(), 0.01, 90));
      lamp.update(
          {{"type", "spot"},
           {"spot",
            {{"outerConeAngle", outer},
             {"innerConeAngle",
              outer * std::clamp(1.0 - light.softness(), 0.0, 0.999)}}}});
    }
    const size_t index = document().AddLight(std::move(lamp));
    AddFacingBack(node, "light")["extensions"]["KHR_lights_punctual"]["light"] =
        index;
  }

  void AddNode(const v1::NodeFrame& node) {
    auto mover = nodes_.find(node.id());
    if (mover == nodes_.end())
      mover =
          nodes_
              .emplace(node.id(), document().AddNode(node.name(), std::nullopt))
              .first;
    if (!node.matrix().empty())
      job_.Warn("shear is left out; USD keeps it", node.name());
    // A node that never shows, such as a region, stays as an empty one.
    mover->second.Place(
        document(), frame_, Pose::Of(node),
        !node.hidden() || std::ranges::none_of(node.drawables(),
                                               &v1::Drawable::has_skeleton));
    for (int i = 0; i < node.drawables_size(); ++i) {
      const v1::Drawable& drawable = node.drawables(i);
      if (drawable.has_camera()) AddCamera(node, drawable.camera());
      if (drawable.has_light()) AddLight(node, drawable.light());
      if (drawable.has_skeleton() && !node.hidden()) AddFigures(node, i);
    }
  }

  // Copies stand in world space, so they hang from a node that does not move.
  Copy& PlaceCopy(const v1::NodeFrame& node, const CopyKey& key,
                  const footage::Placement& placement) {
    auto copy = copies_.find(key);
    if (copy == copies_.end()) {
      const auto [group, is_new] = groups_.emplace(node.id(), 0);
      if (is_new)
        group->second =
            document().AddNode(node.name() + " copies", std::nullopt);
      const size_t index = document().AddNode(
          fmt::format("{}[{}]", node.name(), placement.id), group->second);
      copy = copies_.emplace(key, Copy{GltfMover(index), placement.tint}).first;
    }
    if (copy->second.tint != placement.tint)
      job_.Warn("changes to its colours are left out; USD keeps them",
                node.name());
    copy->second.mover.Place(document(), frame_, Pose::Of(placement.matrix));
    return copy->second;
  }

  void AddFigures(const v1::NodeFrame& node, int index) {
    constexpr uint32_t kMostFigures = 1000;
    const v1::Drawable& drawable = node.drawables(index);
    if (drawable.skeleton().dual_quaternion())
      job_.Warn(
          "its skin blends linearly; USD keeps the shape that dual quaternions "
          "give",
          node.name());
    IsNew(node, "appearance", drawable.appearance().SerializeAsString());
    const auto& poses = drawable.instances().poses();
    const std::vector<footage::Placement> placements =
        footage::PlacementsOf(node, drawable);
    for (int i = 0; std::cmp_less(i, placements.size()); ++i) {
      const CopyKey key = {
          {node.id(), index, 0}, placements[i].id, drawable.skeleton().rig()};
      auto figure = figures_.find(key);
      if (figure == figures_.end() && drawable.has_instances() &&
          figures_.size() >= kMostFigures) {
        job_.Warn(
            fmt::format(
                "figures beyond the first {} are left out; USD keeps them",
                kMostFigures),
            node.name());
        continue;
      }
      const size_t root = drawable.has_instances()
                              ? PlaceCopy(node, key, placements[i]).mover.node()
                              : nodes_.at(node.id()).node();
      if (figure == figures_.end())
        figure = figures_
                     .try_emplace(key, stock_, *snapshot_, drawable,
                                  node.name(), root, placements[i].tint)
                     .first;
      figure->second.Place(document(), frame_, drawable.skeleton(),
                           poses.empty() ? 0 : poses[i]);
    }
  }

  size_t MaterialOf(const Piece& piece, Vec3 tint = Vec3(1)) {
    const bool replaced = piece.moved && !piece.moved->colors.empty();
    return stock_.materials.Of(
        *snapshot_, piece.look,
        replaced ? Vec4(1) : piece.color * Vec4(tint, 1),
        piece.form == Form::kSurface ? piece.mesh.get() : nullptr,
        piece.node->name());
  }

  size_t StillMeshOf(const Piece& piece, Vec3 tint = Vec3(1)) {
    const v1::Drawable& drawable = piece.drawable();
    const bool is_unit = drawable.has_shape() &&
                         drawable.shape().kind() != v1::SHAPE_KIND_PLANE &&
                         piece.part == 0;
    const Json primitive = stock_.meshes.PrimitiveOf(
        piece.mesh, MaterialOf(piece, tint),
        is_unit ? footage::SizeOf(drawable.shape()) : Vec3(1));
    return stock_.meshes.MeshOf(Json::array({primitive}), piece.node->name());
  }

  void AddPiece(const Piece& piece) {
    const v1::NodeFrame& node = *piece.node;
    if (piece.form == Form::kVolume)
      return job_.Warn("volumes are left out; .pvd keeps them", node.name());
    if (piece.form != Form::kSurface)
      job_.Warn("points and lines have no thickness in glTF; USD keeps it",
                node.name());
    if (piece.moved) return AddDeforming(piece);
    const size_t mesh = StillMeshOf(piece);
    if (!piece.repeated) {
      const auto take = takes_.find(piece.key());
      (take != takes_.end() && take->second.mesh == mesh ? take->second
                                                         : Begin(piece, mesh))
          .last = frame_;
      return;
    }
    for (const footage::Placement& placement :
         footage::PlacementsOf(node, piece.drawable())) {
      const size_t copy =
          PlaceCopy(node, {piece.key(), placement.id, mesh}, placement)
              .mover.node();
      if (document().At("nodes", copy).contains("mesh")) continue;
      const size_t tinted =
          placement.tint == Vec3(1) ? mesh : StillMeshOf(piece, placement.tint);
      document().At("nodes", copy)["mesh"] = tinted;
    }
  }

  void AddDeforming(const Piece& piece) {
    footage::Vertices now = Transformed(
        *piece.moved, footage::InverseOf(Pose::Of(*piece.node).ToMatrix()));
    const size_t material = MaterialOf(piece);
    const auto found = takes_.find(piece.key());
    Take* take = found == takes_.end() ? nullptr : &found->second;
    if (take == nullptr || take->source != piece.mesh ||
        take->base.positions.empty() ||
        (!piece.mesh && (take->latest.positions != now.positions ||
                         take->latest.colors != now.colors))) {
      Json primitive = AddPrimitive(document(), piece.mesh.get(), now);
      primitive["material"] = material;
      take = &Begin(
          piece,
          document().Add("meshes", {{"name", piece.node->name()},
                                    {"primitives", Json::array({primitive})}}));
      take->base = take->latest = now;
      take->material = material;
    }
    take->last = frame_;
    if (take->material != material || take->base.colors != now.colors)
      job_.Warn("changes to its colours are left out; USD keeps them",
                piece.node->name());
    if (take->latest.positions == now.positions) return;
    take->latest = now;
    now.normals.resize(take->base.normals.size(), Vec3(0));
    for (size_t i = 0; i < now.positions.size(); ++i)
      now.positions[i] -= take->base.positions[i];
    for (size_t i = 0; i < now.normals.size(); ++i)
      now.normals[i] -= take->base.normals[i];
    Json target = AddMorphTarget(document(), now, now.positions.size());
    document().At("meshes", take->mesh)["primitives"][0]["targets"].push_back(
        std::move(target));
    take->targets.push_back(frame_);
  }

  Take& Begin(const Piece& piece, size_t mesh) {
    if (const auto old = takes_.find(piece.key()); old != takes_.end())
      End(old->second);
    return takes_[piece.key()] = {nodes_.at(piece.node->id()).node(),
                                  piece.node->name(),
                                  frame_,
                                  frame_,
                                  mesh,
                                  piece.mesh};
  }

  void End(const Take& take) {
    size_t node = take.owner;
    if (take.first > 0 || take.last + 1 < job_.options().frames ||
        document().At("nodes", node).contains("mesh")) {
      node = document().AddNode(fmt::format("{} {:04}", take.name, take.first),
                                take.owner);
      ShowDuring(document(), node, take.first, take.last);
    }
    document().At("nodes", node)["mesh"] = take.mesh;
    if (take.targets.empty()) return;
    // At each key one target has all the weight, or at first none.
    const size_t count = take.targets.size();
    std::vector<float> frames = {static_cast<float>(take.first)};
    std::vector<uint32_t> ones;
    const auto key = [&](size_t frame, size_t shown) {
      if (static_cast<float>(frame) <= frames.back()) return;
      if (shown > 0) ones.push_back(frames.size() * count + shown - 1);
      frames.push_back(static_cast<float>(frame));
    };
    for (size_t i = 0; i < count; ++i) {
      key(take.targets[i] - 1, i);
      key(take.targets[i], i + 1);
    }
    key(take.last, count);
    if (frames.size() * count > UINT32_MAX)
      return job_.Fail(absl::ResourceExhaustedError(
          take.name +
          " deforms for more frames than glTF can hold; USD has no limit"));
    document().AddChannel(node, "weights", frames,
                          document().AddOnes(frames.size() * count, ones),
                          /*steps=*/false);
  }

  static constexpr size_t kMostTubePoints = 20'000;

  Job& job_;
  GltfStock stock_;
  footage::Flattener flattener_{{.tubes_up_to = kMostTubePoints,
                                 .plane_size = kPlaneSize,
                                 .skeletons = false}};
  size_t frame_ = 0;
  const Snapshot* snapshot_ = nullptr;
  std::map<uint64_t, GltfMover> nodes_;
  std::map<uint64_t, size_t> groups_;
  std::map<CopyKey, Copy> copies_;
  std::map<CopyKey, GltfFigure> figures_;
  std::map<Piece::Key, Take> takes_;
  std::map<std::pair<uint64_t, std::string>, std::string> firsts_;
};

}  // namespace

std::unique_ptr<Writer> OpenGltf(Job& job) {
  return std::make_unique<GltfWriter>(job);
}

}  // namespace kinema::exporting
