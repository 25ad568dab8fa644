#include "client/footage/pieces.h"

#include <algorithm>
#include <utility>

#include "client/footage/primitives.h"
#include "client/footage/skinning.h"

namespace kinema::footage {
namespace {

v1::Appearance Matt(Vec4 srgb) {
  v1::Appearance look;
  for (int i = 0; i < 4; ++i) look.add_color(srgb[i]);
  look.set_roughness(0.7F);
  return look;
}

void Carry(const Matrix& inner, std::vector<Placement>& placements) {
  for (Placement& placement : placements) placement.matrix *= inner;
}

// Deformed vertices are in world space already.
void TakeVertices(const v1::Vertices& sent, Piece& piece) {
  if (sent.positions().empty()) return;
  piece.moved = std::make_shared<const Vertices>(VerticesOf(sent, *piece.mesh));
  piece.placements = {{}};
  piece.repeated = false;
}

// Rolls with `joint`, so that twists show.
Matrix BoneMatrix(const Matrix& joint, Vec3 tail, float width) {
  const Vec3 along = tail - Vec3(joint[3]), way = Unit(along);
  const Vec3 by_x = cross(Unit(joint[0]), way);
  const Vec3 side =
      Unit(dot(by_x, by_x) > 0.4F ? by_x : cross(Unit(joint[2]), way));
  return {Vec4(side * width, 0), Vec4(along, 0),
          Vec4(cross(side, way) * width, 0), joint[3]};
}

}  // namespace

Vec4 Piece::ColorOf(size_t vertex) const {
  if (moved && !moved->colors.empty()) return moved->colors[vertex];
  return mesh && !mesh->rest.colors.empty() ? color * mesh->rest.colors[vertex]
                                            : color;
}

float Piece::RadiusOf(size_t point) const {
  if (form != Form::kPoints) return radius;
  const Floats& radii = drawable().points().radii();
  return radii[radii.size() == 1 ? 0 : static_cast<int>(point)];
}

std::vector<Placement> PlacementsOf(const v1::NodeFrame& node,
                                    const v1::Drawable& drawable) {
  if (!drawable.has_instances()) return {{WorldMatrix(node)}};
  const v1::Instances& instances = drawable.instances();
  const std::vector<Vec4> tints = LinearColors(instances.colors());
  std::vector<Placement> placements(instances.positions_size() / 3);
  for (uint32_t i = 0; i < placements.size(); ++i) {
    placements[i] = {
        Pose::Of(instances, i).ToMatrix(),
        tints.empty() ? Vec3(1) : Vec3(tints[i]),
        instances.ids().empty() ? i : instances.ids(static_cast<int>(i))};
  }
  return placements;
}

const v1::CameraDrawable* CameraOf(const v1::NodeFrame& node) {
  const auto found =
      std::ranges::find_if(node.drawables(), &v1::Drawable::has_camera);
  return found == node.drawables().end() ? nullptr : &found->camera();
}

const v1::LightDrawable* LightOf(const v1::NodeFrame& node) {
  const auto found =
      std::ranges::find_if(node.drawables(), &v1::Drawable::has_light);
  return found == node.drawables().end() ? nullptr : &found->light();
}

std::shared_ptr<const Mesh> Flattener::Make(const Recipe& recipe,
                                            const std::function<Mesh()>& make) {
  std::shared_ptr<const Mesh>& mesh = made_[recipe];
  if (!mesh) mesh = made_before_[recipe];
  if (!mesh) mesh = std::make_shared<const Mesh>(make());
  return mesh;
}

std::shared_ptr<const Mesh> Flattener::MakeShape(const v1::ShapeDrawable& shape,
                                                 size_t copies) {
  int segments = 64;
  if (options_.thrifty) segments = copies > 200 ? 12 : 32;
  const float slimness = shape.kind() == v1::SHAPE_KIND_CAPSULE
                             ? shape.length() / std::max(shape.radius(), 1e-9F)
                             : 0;
  return Make({Made::kShape,
               {static_cast<float>(shape.kind()), static_cast<float>(segments),
                slimness},
               nullptr},
              [&] { return UnitShape(shape, segments); });
}

void Flattener::Add(Piece piece) {
  const bool has_vertices =
      piece.form != Form::kPlane && piece.form != Form::kVolume;
  if (piece.placements.empty() ||
      (has_vertices && piece.vertices().positions.empty()) ||
      (piece.form == Form::kSurface && piece.mesh->indices.empty())) {
    return;
  }
  if (piece.look.color().empty()) piece.look = Matt({0.8F, 0.8F, 0.8F, 1});
  piece.color = LinearColor(piece.look.color());
  if (piece.look.alpha_mode() == v1::ALPHA_MODE_UNSPECIFIED) piece.color.a = 1;
  pieces_.push_back(std::move(piece));
}

void Flattener::AddCurves(Piece piece) {
  piece.form = Form::kCurves;
  if (piece.mesh->size() <= options_.tubes_up_to) {
    const std::shared_ptr<const Mesh> curves = piece.mesh;
    piece.form = Form::kSurface;
    piece.mesh = Make(
        {Made::kTubes, {piece.moved ? 0 : piece.radius}, curves},
        [&] { return Tubes(*curves, curves->rest.positions, piece.radius); });
    if (piece.moved)
      piece.moved = std::make_shared<const Vertices>(
          Tubes(*curves, piece.moved->positions, piece.radius).rest);
  }
  Add(std::move(piece));
}

void Flattener::AddShape(Piece piece) {
  constexpr float kWallOpacity = 0.15F;
  // As a share of a container's diagonal.
  constexpr float kEdgeRadius = 0.0015F;
  const v1::ShapeDrawable& shape = piece.drawable().shape();
  if (shape.kind() == v1::SHAPE_KIND_PLANE) {
    if (options_.plane_size == 0) piece.form = Form::kPlane;
    piece.mesh = Make({Made::kPlane, {}, nullptr}, [&] {
      Mesh square = Rectangle(Vec2(options_.plane_size));
      for (size_t i = 0; i < square.size(); ++i) {
        Vec3& corner = square.rest.positions[i];
        corner = {corner.x, 0, -corner.y};
        square.rest.normals[i] = {0, 1, 0};
        square.uvs[i] = {corner.x, corner.z};
      }
      return square;
    });
    return Add(std::move(piece));
  }
  const Vec3 size = SizeOf(shape);
  if (shape.hollow()) {
    Piece edges = piece;
    edges.part = 1;
    edges.radius = kEdgeRadius * length(size);
    edges.mesh =
        Make({Made::kEdges,
              {static_cast<float>(shape.kind()), size.x, size.y, size.z},
              nullptr},
             [&] { return EdgesOf(shape); });
    AddCurves(std::move(edges));
    piece.is_wall = true;
    piece.look.set_alpha_mode(v1::ALPHA_MODE_BLEND);
    piece.look.clear_refractive_index();
    piece.look.mutable_color()->Resize(4, 1);
    piece.look.set_color(3, kWallOpacity);
  }
  piece.mesh = MakeShape(shape, piece.placements.size());
  Carry(Pose{.scale = size}.ToMatrix(), piece.placements);
  Add(std::move(piece));
}

void Flattener::AddBones(const Rig& rig, std::span<const Matrix> joints,
                         const Piece& posed) {
  // The most that a bone's radius is of its length, and of the skeleton's size.
  constexpr float kByLength = 0.16F, kBySize = 0.022F;
  Box box;
  for (const Matrix& joint : joints) box.Grow(joint[3]);
  const float widest =
      box.min == box.max ? 0.02F : kBySize * length(box.max - box.min);
  std::vector<float> narrowest(joints.size(), widest);
  Piece bones = posed, balls = posed;
  const auto place = [&](Piece& piece, const Matrix& inner) {
    for (const Placement& outer : posed.placements)
      piece.placements.push_back(
          {outer.matrix * inner, outer.tint,
           static_cast<uint32_t>(piece.placements.size())});
  };
  const auto join = [&](int from, int to, Vec3 tail) {
    const float width =
        std::min(kByLength * distance(Vec3(joints[from][3]), tail), widest);
    place(bones, BoneMatrix(joints[from], tail, width));
    if (width < 1e-3F * widest) return;
    for (const int end : {from, to})
      narrowest[end] = std::min(narrowest[end], width);
  };
  bones.placements = balls.placements = {};
  bones.repeated = balls.repeated = true;
  for (int i = 0; i < rig.size(); ++i) {
    if (rig.parent(i) >= 0) join(rig.parent(i), i, joints[i][3]);
    if (const Floats& tip = rig.message.joints(i).tip(); !tip.empty())
      join(i, i, Point(joints[i], Vec3At(tip)));
  }
  for (int i = 0; i < rig.size(); ++i)
    place(balls,
          Pose{.position = joints[i][3], .scale = Vec3(1.4F * narrowest[i])}
              .ToMatrix());

  v1::ShapeDrawable ball;
  ball.set_kind(v1::SHAPE_KIND_SPHERE);
  balls.mesh = MakeShape(ball, SIZE_MAX);
  bones.mesh = Make({Made::kBone, {}, nullptr}, Bone);
  ++balls.part;
  if (!posed.drawable().has_appearance()) {
    bones.look = Matt({0.93F, 0.88F, 0.76F, 1});
    balls.look = Matt({1, 0.58F, 0.16F, 1});
  }
  Add(std::move(bones));
  Add(std::move(balls));
}

void Flattener::AddSkeleton(const Rig& rig, const Piece& whole) {
  const v1::Drawable& drawable = whole.drawable();
  const auto& poses = drawable.instances().poses();
  std::map<uint32_t, std::vector<Placement>> takers;
  for (int i = 0; std::cmp_less(i, whole.placements.size()); ++i)
    takers[poses.empty() ? 0 : poses[i]].push_back(whole.placements[i]);
  Piece posed = whole;
  for (auto& [pose, placements] : takers) {
    const std::vector<Matrix> joints = JointsOf(drawable.skeleton(), rig, pose);
    posed.placements = std::move(placements);
    posed.part = static_cast<int>(pose * std::max<size_t>(rig.parts.size(), 2));
    if (rig.parts.empty()) AddBones(rig, joints, posed);
    for (const Rig::Part& part : rig.parts) {
      Piece piece = posed;
      ++posed.part;
      piece.mesh = part.mesh;
      if (!drawable.has_appearance()) piece.look = part.appearance;
      if (part.skin || !part.mesh->morphs.empty())
        piece.moved = std::make_shared<const Vertices>(
            Deform(drawable.skeleton(), rig, part, joints));
      if (!part.skin) Carry(joints[part.joint], piece.placements);
      Add(std::move(piece));
    }
  }
}

void Flattener::AddDrawable(const Snapshot& snapshot, Piece piece) {
  const v1::Drawable& drawable = piece.drawable();
  switch (drawable.kind_case()) {
    case v1::Drawable::kShape:
      return AddShape(std::move(piece));
    case v1::Drawable::kSkeleton:
      if (options_.skeletons)
        AddSkeleton(*snapshot.rigs.at(drawable.skeleton().rig()), piece);
      return;
    case v1::Drawable::kCurves:
      piece.mesh = snapshot.meshes.at(drawable.curves().geometry());
      piece.radius = drawable.curves().radius();
      TakeVertices(drawable.curves().vertices(), piece);
      return AddCurves(std::move(piece));
    case v1::Drawable::kMesh:
      piece.mesh = snapshot.meshes.at(drawable.mesh().geometry());
      TakeVertices(drawable.mesh().vertices(), piece);
      break;
    case v1::Drawable::kPoints:
      piece.form = Form::kPoints;
      piece.moved = std::make_shared<const Vertices>(
          Vertices{Unpacked<Vec3>(drawable.points().positions()),
                   {},
                   LinearColors(drawable.points().colors())});
      piece.placements = {{}};
      piece.repeated = false;
      break;
    case v1::Drawable::kVolume:
      piece.form = Form::kVolume;
      break;
    default:
      return;
  }
  Add(std::move(piece));
}

std::vector<Piece> Flattener::Flatten(const Snapshot& snapshot) {
  made_before_ = std::exchange(made_, {});
  for (const v1::NodeFrame& node : snapshot.frame.nodes()) {
    for (int i = 0; i < node.drawables_size() && !node.hidden(); ++i) {
      const v1::Drawable& drawable = node.drawables(i);
      AddDrawable(snapshot, {.node = &node,
                             .drawable_index = i,
                             .look = drawable.appearance(),
                             .placements = PlacementsOf(node, drawable),
                             .repeated = drawable.has_instances()});
    }
  }
  return std::exchange(pieces_, {});
}

}  // namespace kinema::footage
