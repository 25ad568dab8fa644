#include "core/deform/reshaper.h"

#include <algorithm>
#include <functional>
#include <map>
#include <utility>

#include "core/deform/solid_state.h"
#include "core/geometry/iso_surface.h"
#include "core/world/look.h"
#include "core/world/model.h"

namespace kinema::deform {
namespace {

// Those of its vertices that the triangles use, which are then numbered among
// them.
std::vector<uint32_t> KeepUsedVertices(Mesh& mesh) {
  std::vector<uint32_t> used;
  for (const Triangle& triangle : mesh.triangles)
    used.insert(used.end(), triangle.begin(), triangle.end());
  std::ranges::sort(used);
  used.erase(std::ranges::unique(used).begin(), used.end());
  for (Triangle& triangle : mesh.triangles) {
    for (uint32_t& corner : triangle)
      corner = std::ranges::lower_bound(used, corner) - used.begin();
  }
  const auto keep = [&](auto& values) {
    for (size_t i = 0; i < used.size() && !values.empty(); ++i)
      values[i] = values[used[i]];
    values.resize(std::min(values.size(), used.size()));
    values.shrink_to_fit();
  };
  keep(mesh.positions);
  keep(mesh.normals);
  keep(mesh.colors);
  keep(mesh.second_uvs);
  if (mesh.uv_indices.empty()) keep(mesh.uvs);
  return used;
}

// The skeleton or the mesh among what a node's other components draw.
std::vector<Drawable>::iterator FindDrawn(NodeFrame& frame) {
  return std::ranges::find_if(frame.drawables, [](const Drawable& one) {
    return std::holds_alternative<SkeletonDrawable>(one.kind) ||
           std::holds_alternative<MeshDrawable>(one.kind);
  });
}

}  // namespace

struct Reshaper::Result {
  Form form;
  Points normals;
  // The parts with these vertices as their own, for what is not drawn as
  // deformed.
  mutable std::once_flag baked;
  mutable std::vector<std::shared_ptr<const Mesh>> meshes;
};

Reshaper::Reshaper(Reshaping plan)
    : Deformed(plan.carriers),
      plan_(std::move(plan)),
      shading_(std::move(plan_.rest.mesh)) {
  const Mesh& whole = shading_.mesh();
  std::map<uint32_t, std::vector<size_t>> by_look;
  for (size_t i = 0; i < plan_.rest.looks.size(); ++i)
    by_look[plan_.rest.looks[i]].push_back(i);
  if (by_look.size() < 2) {
    parts_.push_back({std::make_shared<const Mesh>(whole),
                      {},
                      by_look.empty() ? 0 : by_look.begin()->first});
    return;
  }
  for (const auto& [look, triangles] : by_look) {
    Mesh mesh = whole;
    mesh.triangles = mesh.uv_indices = {};
    mesh.face_sizes = {};
    for (const size_t i : triangles) {
      mesh.triangles.push_back(whole.triangles[i]);
      if (!whole.uv_indices.empty())
        mesh.uv_indices.push_back(whole.uv_indices[i]);
    }
    std::vector<uint32_t> vertices = KeepUsedVertices(mesh);
    parts_.push_back({std::make_shared<const Mesh>(std::move(mesh)),
                      std::move(vertices), look});
  }
}

std::vector<float> Reshaper::KeyOf(const Node& node,
                                   const Inputs& inputs) const {
  std::vector<float> key;
  for (const int property : plan_.properties) {
    const PropertyPart whole = node.properties.Whole(property, 0);
    const Numbers value = inputs.values.Read(whole);
    key.insert(key.end(), value.begin(), value.begin() + whole.width);
  }
  const auto add = [&](Vec3 v) { key.insert(key.end(), {v.x, v.y, v.z}); };
  for (const Affine& place : inputs.places)
    std::ranges::for_each(std::array{place.x, place.y, place.z, place.origin},
                          add);
  std::ranges::for_each(plan_.source->HiddenInputs(inputs), add);
  const auto time = static_cast<float>(plan_.reads_time ? inputs.time : 0);
  key.insert(
      key.end(),
      {time, plan_.reads_time ? static_cast<float>(inputs.time - time) : 0});
  return key;
}

std::shared_ptr<const Reshaper::Result> Reshaper::Compute(
    const Inputs& inputs) const {
  auto result = std::make_shared<Result>();
  Form& form = result->form = plan_.source->Make(inputs);
  plan_.stack.Apply(inputs, form.positions);
  std::ranges::replace_if(form.positions, std::not_fn(IsWithinReach), Vec3());
  if (form.mesh && plan_.stack.stages.empty() &&
      form.mesh->has_vertex_normals()) {
    result->normals = form.mesh->normals;
  } else if (form.mesh) {
    result->normals.resize(form.positions.size());
    FindVertexNormals(form.mesh->triangles, form.positions, result->normals);
  } else {
    shading_.AddCopies(form.positions);
    if (plan_.stack.stages.size() == 1 && !plan_.takes_drawable)
      result->normals = plan_.stack.stages[0].deformer->Normals(inputs);
    if (result->normals.empty()) {
      result->normals = shading_.Normals(form.positions);
    } else {
      shading_.AddCopies(result->normals);
    }
  }
  return result;
}

std::shared_ptr<const Reshaper::Result> Reshaper::Recall(
    const Node& node, const Inputs& inputs) const {
  if (plan_.takes_drawable) return Compute(inputs);
  std::vector<float> key = KeyOf(node, inputs);
  if (const std::scoped_lock lock(mutex_); last_ && key == last_key_)
    return last_;
  std::shared_ptr<const Result> result = Compute(inputs);
  const std::scoped_lock lock(mutex_);
  last_key_ = std::move(key);
  return last_ = std::move(result);
}

std::shared_ptr<const Surface> Reshaper::Frozen(const Inputs& inputs) const {
  const std::shared_ptr<const Result> result = Compute(inputs);
  Mesh mesh = result->form.mesh ? *result->form.mesh : shading_.mesh();
  mesh.positions = result->form.positions;
  mesh.normals = result->normals;
  return std::make_shared<const Surface>(
      std::make_shared<const Mesh>(std::move(mesh)));
}

void Reshaper::AddPieces(int64_t step, Pieces& pieces) const {
  Deformed::AddPieces(step, pieces);
  if (plan_.is_solid) pieces.Add(SolidState{.step = step});
}

void Reshaper::Follow(const Posing& posing, NodeState& state) const {
  Deformed::Follow(posing, state);
  if (!plan_.is_solid) return;
  const NodeView view = {posing.model, posing.model.node(posing.node), state,
                         posing.state.step};
  Inputs inputs = InputsOf(view);
  Arena arena;
  NodeFrame frame;
  for (size_t i = 0;
       plan_.takes_drawable && FindDrawn(frame) == frame.drawables.end(); ++i)
    view.node.components[i]->Look(view, {}, arena, frame);
  if (plan_.takes_drawable) inputs.drawn = &*FindDrawn(frame);
  const auto& old = state.pieces.Get<SolidState>();
  std::vector<float> key = KeyOf(view.node, inputs);
  // An edit is no motion, and neither is a step in which nothing changes.
  const bool steps = old.step != view.step && !plan_.is_still;
  if (key == old.key && !plan_.takes_drawable &&
      (!steps || old.before.positions.empty()))
    return;

  const std::shared_ptr<const Result> result = Recall(view.node, inputs);
  SolidState next = {plan_.is_still ? old.step : view.step,
                     std::move(key),
                     {result->form.positions}};
  if (result->form.mesh) {
    for (const Triangle& triangle : result->form.mesh->triangles)
      next.now.corners.insert(next.now.corners.end(), triangle.begin(),
                              triangle.end());
  }
  if (!plan_.is_still && state.jumped.node + state.jumped.members == 0)
    next.before = steps ? old.now : old.before;
  if (next.before == next.now) next.before = {};
  if (next.now == old.now && next.before == old.before)
    next.derived = old.derived;
  state.pieces.Mutable<SolidState>() = std::move(next);
}

const Surface* Reshaper::ReshapedSurface(const NodeState& state) const {
  const auto& solid = state.pieces.Get<SolidState>();
  std::call_once(solid.derived->made, [&] {
    solid.derived->surface = std::make_shared<const Surface>(
        MeshOf(solid.now, shading_.mesh()), MotionsOf(solid, shading_.mesh()),
        plan_.stack.stages.empty()
            ? plan_.source->FieldOf({state.properties, PlacesOf(state)})
            : nullptr);
  });
  return solid.derived->surface.get();
}

bool Reshaper::IsSound(const NodeView& view) const {
  if (!plan_.is_solid) return true;
  const auto& solid = view.state.pieces.Get<SolidState>();
  return Fits(solid.now, shading_.mesh()) &&
         Fits(solid.before, shading_.mesh());
}

Material Reshaper::MaterialOf(const NodeView& view, uint32_t look) const {
  const PropertyValues& values = view.state.properties;
  Material material =
      view.node.material ? view.node.material->At(values) : Material();
  if (look >= plan_.looks.size()) return material;
  const auto& [own, color] = plan_.looks[look];
  if (color) material.color = values.Get(color);
  return own && !(view.node.material && view.node.material->IsChosen(values))
             ? *own
             : material;
}

void Reshaper::Look(const NodeView& view, const LookOptions& options,
                    Arena& arena, NodeFrame& frame) const {
  Inputs inputs = InputsOf(view);
  const std::optional<Instances> copies = LookAtCopies(view, arena);
  if (!options.surfaces && plan_.stack.stages.empty()) {
    if (const std::optional<VolumeDrawable> volume =
            plan_.source->AsVolume(inputs, arena))
      return frame.drawables.push_back({*volume, MaterialOf(view, 0), copies});
  }
  if (plan_.takes_drawable) inputs.drawn = &*FindDrawn(frame);
  const std::shared_ptr<const Result> result = Recall(view.node, inputs);
  const std::optional<Material> drawn_with =
      plan_.takes_drawable ? inputs.drawn->material : std::nullopt;
  if (plan_.takes_drawable) frame.drawables.erase(FindDrawn(frame));
  const Form& form = result->form;
  frame.signals.push_back(
      {"vertices", static_cast<double>(form.positions.size())});
  if (form.positions.empty()) return;

  const std::vector<Part> own = {{form.mesh}};
  const std::vector<Part>& parts = form.mesh ? own : parts_;
  const auto gather = [](const Part& part, const Points& all, const auto& place,
                         std::span<Vec3> out) {
    ForEachIndex(out.size(), kPointsInChunk, [&](size_t i) {
      out[i] = place(all[part.vertices.empty() ? i : part.vertices[i]]);
    });
    return out;
  };
  // A mesh of its own is sent once, and can be repeated.
  const bool bakes =
      copies || plan_.is_still || (form.mesh && !plan_.takes_drawable);
  if (bakes) {
    std::call_once(result->baked, [&] {
      for (const Part& part : parts) {
        Mesh mesh = *part.mesh;
        mesh.normals.resize(result->normals.empty() ? 0
                                                    : mesh.positions.size());
        gather(part, form.positions, std::identity(), mesh.positions);
        gather(part, result->normals, std::identity(), mesh.normals);
        result->meshes.push_back(std::make_shared<const Mesh>(std::move(mesh)));
      }
    });
  }
  const Affine& world = view.state.world;
  const Affine turn = NormalMatrix(world);
  for (size_t i = 0; i < parts.size(); ++i) {
    const std::shared_ptr<const Mesh>& mesh =
        bakes ? result->meshes[i] : parts[i].mesh;
    Vertices vertices;
    if (!bakes || (options.vertices && !copies)) {
      const size_t count = mesh->positions.size();
      vertices.positions = gather(
          parts[i], form.positions, [&](Vec3 p) { return world.Point(p); },
          arena.Allocate<Vec3>(count));
      vertices.normals = gather(
          parts[i], result->normals, [&](Vec3 n) { return turn.Vector(n); },
          arena.Allocate<Vec3>(result->normals.empty() ? 0 : count));
    }
    Drawable drawable = {MeshDrawable{mesh, vertices},
                         drawn_with.value_or(MaterialOf(view, parts[i].look)),
                         copies};
    if (!mesh->curve_sizes.empty())
      drawable.kind = CurvesDrawable{mesh, inputs[plan_.radius], vertices};
    frame.drawables.push_back(std::move(drawable));
  }
}

}  // namespace kinema::deform
