#include "server/stream/resources.h"

#include <algorithm>
#include <span>

#include "kinema/v1/frame.pb.h"
#include "kinema/v1/resource.pb.h"
#include "server/stream/draft.h"

namespace kinema::stream {
namespace {

using google::protobuf::RepeatedField;

template <typename T>
void Append(std::initializer_list<T> values, RepeatedField<T>* field) {
  field->Add(values.begin(), values.end());
}

void Append(std::span<const Triangle> triangles,
            RepeatedField<uint32_t>* field) {
  field->Reserve(static_cast<int>(3 * triangles.size()));
  for (const Triangle& triangle : triangles) {
    for (const uint32_t index : triangle) field->Add(index);
  }
}

v1::Wrap ToWire(Wrap wrap) {
  switch (wrap) {
    case Wrap::kRepeat:
      break;
    case Wrap::kClamp:
      return v1::WRAP_CLAMP;
    case Wrap::kMirror:
      return v1::WRAP_MIRROR;
  }
  return v1::WRAP_UNSPECIFIED;
}

v1::AlphaMode ToWire(AlphaMode mode) {
  switch (mode) {
    case AlphaMode::kOpaque:
      break;
    case AlphaMode::kMask:
      return v1::ALPHA_MODE_MASK;
    case AlphaMode::kBlend:
      return v1::ALPHA_MODE_BLEND;
  }
  return v1::ALPHA_MODE_UNSPECIFIED;
}

void DescribeTexture(const Texture& texture, uint64_t image, v1::Texture& out) {
  out.set_image(image);
  out.set_second_uvs(texture.second_uvs);
  out.set_wrap_u(ToWire(texture.wrap_u));
  out.set_wrap_v(ToWire(texture.wrap_v));
  out.set_nearest(texture.nearest);
  out.set_strength(texture.strength);
  if (!texture.transform) return;
  for (const Vec2 column : *texture.transform)
    Append({column.x, column.y}, out.mutable_transform());
}

void DescribeSkeleton(const Skeleton& skeleton, v1::Rig& out) {
  for (int i = 0; i < skeleton.size(); ++i) {
    v1::RigJoint& joint = *out.add_joints();
    joint.set_name(skeleton.names[i]);
    joint.set_parent(skeleton.parents[i]);
    if (i >= std::ssize(skeleton.tips)) continue;
    if (const std::optional<Vec3>& tip = skeleton.tips[i])
      Append({tip->x, tip->y, tip->z}, joint.mutable_tip());
  }
}

}  // namespace

void ResourceCatalog::Describe(const Material& material,
                               v1::Appearance& appearance, Resources& used) {
  const auto [r, g, b, a] = material.color;
  Append({r, g, b, a}, appearance.mutable_color());
  appearance.set_metallic(material.metallic);
  appearance.set_roughness(material.roughness);
  if (const Color glow = material.emissive; glow.r + glow.g + glow.b > 0)
    Append({glow.r, glow.g, glow.b}, appearance.mutable_emissive());
  appearance.set_alpha_mode(ToWire(material.alpha_mode));
  if (material.alpha_mode == AlphaMode::kMask)
    appearance.set_alpha_cutoff(material.alpha_cutoff);
  appearance.set_double_sided(material.double_sided);
  appearance.set_unlit(material.unlit);
  appearance.set_refractive_index(material.refractive_index);
  appearance.set_opacity_meters(material.opacity_meters);

  using Out = v1::Appearance;
  const auto describe = [&](const Texture& texture, auto field) {
    if (!texture.image) return;
    DescribeTexture(texture, Use(texture.image, used), *(appearance.*field)());
  };
  describe(material.color_texture, &Out::mutable_color_texture);
  describe(material.metallic_roughness_texture,
           &Out::mutable_metallic_roughness_texture);
  describe(material.normal_texture, &Out::mutable_normal_texture);
  describe(material.occlusion_texture, &Out::mutable_occlusion_texture);
  describe(material.emissive_texture, &Out::mutable_emissive_texture);
}

Draft ResourceCatalog::Encode(const Mesh& mesh, Resources& /*needs*/) {
  using Out = v1::Geometry;
  Out integers;
  Append(mesh.triangles, integers.mutable_triangles());
  Append(mesh.normal_indices, integers.mutable_normal_indices());
  Append(mesh.uv_indices, integers.mutable_uv_indices());
  integers.mutable_curve_sizes()->Add(mesh.curve_sizes.begin(),
                                      mesh.curve_sizes.end());
  integers.set_influences(mesh.influences);
  integers.mutable_skin_joints()->Add(mesh.skin_joints.begin(),
                                      mesh.skin_joints.end());
  Draft draft(integers);
  draft.AddArray(Out::kPositionsFieldNumber, mesh.positions);
  draft.AddArray(Out::kNormalsFieldNumber, mesh.normals);
  draft.AddArray(Out::kUvsFieldNumber, mesh.uvs);
  draft.AddArray(Out::kSecondUvsFieldNumber, mesh.second_uvs);
  draft.AddArray(Out::kColorsFieldNumber, mesh.colors);
  draft.AddArray(Out::kSkinWeightsFieldNumber, mesh.skin_weights);
  for (const MorphTarget& morph : mesh.morph_targets) {
    Draft target;
    target.AddArray(v1::MorphTarget::kPositionsFieldNumber, morph.positions);
    target.AddArray(v1::MorphTarget::kNormalsFieldNumber, morph.normals);
    draft.AddMessage(Out::kMorphTargetsFieldNumber, target);
  }
  return draft;
}

Draft ResourceCatalog::Encode(const EncodedImage& image, Resources& /*needs*/) {
  v1::EncodedImage type;
  type.set_media_type(image.media_type);
  Draft draft(type);
  draft.AddArray(v1::EncodedImage::kDataFieldNumber, image.data);
  return draft;
}

Draft ResourceCatalog::Encode(const Rig& rig, Resources& needs) {
  v1::Rig out;
  DescribeSkeleton(rig.skeleton, out);
  for (const std::string& name : rig.morph_names) out.add_morph_names(name);
  for (const RigPart& part : rig.parts) {
    v1::RigPart& out_part = *out.add_parts();
    out_part.set_geometry(Use(part.mesh, needs));
    out_part.set_joint(part.joint);
    if (part.skin) out_part.set_skin(*part.skin);
    out_part.set_first_morph(part.first_morph);
    for (const TriangleRun& run : part.runs) {
      v1::TriangleRun& out_run = *out_part.add_runs();
      out_run.set_count(run.count);
      Describe(run.material, *out_run.mutable_appearance(), needs);
    }
  }
  Draft draft(out);
  for (const Skin& skin : rig.skins) {
    v1::Skin joints;
    joints.mutable_joints()->Add(skin.joints.begin(), skin.joints.end());
    Draft out_skin(joints);
    out_skin.AddArray(v1::Skin::kInverseBindMatricesFieldNumber,
                      skin.inverse_binds);
    draft.AddMessage(v1::Rig::kSkinsFieldNumber, out_skin);
  }
  return draft;
}

template <typename T>
uint64_t ResourceCatalog::Intern(const std::shared_ptr<const T>& data,
                                 int field, Resources& used) {
  const std::scoped_lock lock(mutex_);
  Entry& entry = entries_[{data.get(), field}];
  if (entry.data.expired()) {
    Resources needs;
    const Draft body = Encode(*data, needs);
    v1::Resource id;
    id.set_id(next_id_++);
    Draft resource(id);
    resource.AddMessage(field, body);
    needs[id.id()] = AsField(v1::Frame::kResourcesFieldNumber, resource);
    entry = {data, id.id(), std::move(needs)};
  }
  used.insert(entry.needs.begin(), entry.needs.end());
  return entry.id;
}

uint64_t ResourceCatalog::Use(const std::shared_ptr<const Mesh>& mesh,
                              Resources& used) {
  return Intern(mesh, v1::Resource::kGeometryFieldNumber, used);
}

uint64_t ResourceCatalog::Use(const std::shared_ptr<const Rig>& rig,
                              Resources& used) {
  return Intern(rig, v1::Resource::kRigFieldNumber, used);
}

uint64_t ResourceCatalog::Use(const std::shared_ptr<const EncodedImage>& image,
                              Resources& used) {
  return Intern(image, v1::Resource::kImageFieldNumber, used);
}

void ResourceCatalog::Prune() {
  const std::scoped_lock lock(mutex_);
  std::erase_if(entries_,
                [](const auto& entry) { return entry.second.data.expired(); });
}

absl::Cord ResourceLedger::Settle(const Resources& used) {
  const auto id_of = [](const auto& resource) { return resource.first; };
  if (std::ranges::equal(held_, used, {}, {}, id_of)) return {};

  absl::Cord fields;
  for (const auto& [id, encoded] : used) {
    if (!std::ranges::binary_search(held_, id)) fields.Append(encoded);
  }
  v1::Frame released;
  for (const uint64_t id : held_) {
    if (!used.contains(id)) released.add_released_resources(id);
  }
  fields.Append(released.SerializeAsString());
  held_.resize(used.size());
  std::ranges::transform(used, held_.begin(), id_of);
  return fields;
}

}  // namespace kinema::stream
