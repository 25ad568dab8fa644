#include "core/fluid/walls/sheet.h"

#include <algorithm>
#include <cmath>

namespace kinema::fluid {

void Sheet::GatherStart(const State& state) {
  const auto mesh = source_->DeformingMeshOf(state.nodes[node_]);
  starts_.clear();
  if (mesh) starts_.assign(mesh->positions.begin(), mesh->positions.end());
}

void Sheet::GatherEnd(const State& state, float seconds) {
  // A point that ends this far from where its speed would take it has jumped.
  constexpr float kLongestMove = 0.25F;
  mesh_ =
      source_->DeformingMeshOf(state.nodes[node_]).value_or(DeformingMesh());
  seconds_ = seconds;
  speed_ = 0;
  const size_t known = starts_.size();
  starts_.resize(mesh_.positions.size());
  velocities_.resize(starts_.size());
  for (size_t i = 0; i < starts_.size(); ++i) {
    const Vec3 traced = mesh_.positions[i] - mesh_.velocities[i] * seconds;
    if (i >= known || Distance(traced, starts_[i]) > kLongestMove)
      starts_[i] = traced;
    velocities_[i] =
        seconds > 0 ? (mesh_.positions[i] - starts_[i]) / seconds : Vec3();
    speed_ = std::max(speed_, Length(velocities_[i]));
  }
  const bool same_count = boxes_.size() == mesh_.triangles.size();
  boxes_.assign(mesh_.triangles.size(), {});
  for (size_t i = 0; i < boxes_.size(); ++i) {
    for (const uint32_t corner : mesh_.triangles[i]) {
      boxes_[i].Grow(starts_[corner]);
      boxes_[i].Grow(mesh_.positions[corner]);
    }
  }
  // Searches sort what they find, so the tree's history affects no result.
  if (same_count) {
    tree_.Refit(boxes_);
  } else {
    tree_.Build(boxes_);
  }
  burdens_.clear();
}

std::array<Vec3, 3> Sheet::Corners(uint32_t triangle, float time) const {
  const auto at = [&](uint32_t i) {
    return starts_[i] + velocities_[i] * time;
  };
  const auto [a, b, c] = mesh_.triangles[triangle];
  return {at(a), at(b), at(c)};
}

Vec3 Sheet::SharesOf(uint32_t triangle, Vec3 spot, float time) const {
  const auto [a, b, c] = Corners(triangle, time);
  const Vec3 normal = Cross(b - a, c - a);
  const Vec3 areas = Max({Dot(Cross(b - spot, c - spot), normal),
                          Dot(Cross(c - spot, a - spot), normal),
                          Dot(Cross(a - spot, b - spot), normal)},
                         Vec3::All(1e-30F));
  return areas / (areas.x + areas.y + areas.z);
}

Vec3 Sheet::VelocityAt(uint32_t triangle, Vec3 spot, float time) const {
  const Vec3 shares = SharesOf(triangle, spot, time);
  const auto [a, b, c] = mesh_.triangles[triangle];
  return velocities_[a] * shares.x + velocities_[b] * shares.y +
         velocities_[c] * shares.z;
}

void Sheet::Press(uint32_t triangle, Vec3 spot, float time, Vec3 impulse) {
  burdens_.resize(starts_.size());
  const Vec3 shares = SharesOf(triangle, spot, time);
  for (int i = 0; i < 3; ++i) {
    burdens_[mesh_.triangles[triangle][i]].impulse += impulse * shares[i];
  }
}

void Sheet::Wet(uint32_t triangle, Vec3 spot, float time, float wetting,
                float density) {
  burdens_.resize(starts_.size());
  const Vec3 areas = SharesOf(triangle, spot, time) * (wetting / seconds_);
  for (int i = 0; i < 3; ++i) {
    Burden& burden = burdens_[mesh_.triangles[triangle][i]];
    burden.area += areas[i];
    burden.soaking += areas[i] * density;
  }
}

// Each vertex shares its burden with the corners of its triangles, since one
// particle would otherwise dent a fine mesh.
void Sheet::Spread() {
  valences_.assign(burdens_.size(), 0);
  for (const Triangle& triangle : mesh_.triangles) {
    for (const uint32_t corner : triangle) valences_[corner] += 3;
  }
  spread_.assign(burdens_.size(), {});
  const auto add = [](const Burden& from, float share, Burden& to) {
    to = {to.impulse + from.impulse * share, to.area + from.area * share,
          to.soaking + from.soaking * share};
  };
  for (const Triangle& triangle : mesh_.triangles) {
    Burden sum;
    for (const uint32_t i : triangle) add(burdens_[i], 1 / valences_[i], sum);
    for (const uint32_t i : triangle) add(sum, 1, spread_[i]);
  }
  std::swap(burdens_, spread_);
}

void Sheet::HandOver(float most_mass, State& state) {
  Pieces& pieces = state.nodes[node_].pieces;
  if (burdens_.empty() && pieces.Get<MeshLoads>().vertices.empty()) return;
  std::vector<VertexLoad>& loads = pieces.Mutable<MeshLoads>().vertices;
  loads.resize(burdens_.size());
  if (burdens_.empty()) return;
  Spread();
  double area = 0, soaking = 0;
  for (const Burden& burden : burdens_) {
    area += burden.area;
    soaking += burden.soaking;
  }
  // A disc carries along liquid to a depth of about a quarter of its width.
  const auto depth = static_cast<float>(
      std::min(0.3 * std::sqrt(area), 1.5 * most_mass / (soaking + 1e-30)));
  // Liquid that it has only now taken on brings no momentum.
  double carried = 0;
  for (const VertexLoad& load : loads) carried += load.added_mass;
  const auto moving =
      static_cast<float>(std::min(carried / (soaking * depth + 1e-30), 1.0));
  for (size_t i = 0; i < loads.size(); ++i) {
    loads[i] = {burdens_[i].impulse / seconds_, burdens_[i].soaking * depth,
                velocities_[i] * moving};
  }
}

}  // namespace kinema::fluid
