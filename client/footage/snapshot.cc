#include "client/footage/snapshot.h"

#include <set>
#include <utility>

#include "client/footage/primitives.h"
#include "client/footage/soundness.h"
#include "fmt/core.h"
#include "stb_image_write.h"

namespace kinema::footage {
namespace {

Rig RigOf(const v1::Rig& message, const Snapshot& known) {
  Rig rig = {message};
  for (const v1::RigPart& part : message.parts()) {
    const std::shared_ptr<const Mesh>& whole = known.meshes.at(part.geometry());
    const bool skinned = part.has_skin() && whole->influences > 0;
    size_t first = 0;
    for (const v1::TriangleRun& run : part.runs()) {
      if (run.count() == 0) continue;
      rig.parts.push_back({part.runs_size() == 1
                               ? whole
                               : std::make_shared<const Mesh>(
                                     RunOf(*whole, first, run.count())),
                           run.appearance(), part.joint(),
                           skinned ? std::optional(part.skin()) : std::nullopt,
                           part.first_morph()});
      first += run.count();
    }
  }
  return rig;
}

}  // namespace

std::array<const v1::Texture*, 5> TexturesOf(const v1::Appearance& look) {
  const auto given = [](const v1::Texture& texture) {
    return texture.image() != 0 ? &texture : nullptr;
  };
  return {given(look.color_texture()), given(look.metallic_roughness_texture()),
          given(look.normal_texture()), given(look.occlusion_texture()),
          given(look.emissive_texture())};
}

std::string EncodePng(int width, int height, int channels, const void* pixels) {
  std::string file;
  stbi_write_png_to_func(
      [](void* out, void* bytes, int size) {
        static_cast<std::string*>(out)->append(static_cast<const char*>(bytes),
                                               size);
      },
      &file, width, height, channels, pixels, 0);
  return file;
}

bool SnapshotReader::TakeResources(const v1::Frame& frame, bool is_whole) {
  const std::set<uint64_t> released(frame.released_resources().begin(),
                                    frame.released_resources().end());
  std::set<uint64_t> sent;
  for (const v1::Resource& resource : frame.resources())
    sent.insert(resource.id());
  const auto has_gone = [&](const auto& entry) {
    return is_whole ? !sent.contains(entry.first)
                    : released.contains(entry.first);
  };
  std::erase_if(held_.meshes, has_gone);
  std::erase_if(held_.rigs, has_gone);
  std::erase_if(held_.images, has_gone);

  for (const v1::Resource& resource : frame.resources()) {
    const uint64_t id = resource.id();
    if (resource.has_image() && !held_.images.contains(id))
      held_.images[id] = std::make_shared<const Image>(resource.image());
    if (!resource.has_geometry() || held_.meshes.contains(id)) continue;
    if (!IsSound(resource.geometry())) return false;
    held_.meshes[id] =
        std::make_shared<const Mesh>(MeshOf(resource.geometry()));
  }
  for (const v1::Resource& resource : frame.resources()) {
    if (!resource.has_rig() || held_.rigs.contains(resource.id())) continue;
    if (!IsSound(resource.rig(), held_)) return false;
    held_.rigs[resource.id()] =
        std::make_shared<const Rig>(RigOf(resource.rig(), held_));
  }
  return true;
}

void SnapshotReader::Paint(Canvas canvas, uint64_t node, v1::Drawable& drawable,
                           Snapshot& snapshot) {
  const v1::ImageDrawable& image = drawable.image();
  if (!std::ranges::equal(image.size(), canvas.source.size())) {
    canvas.mesh = own_id_--;
    painted_.meshes[canvas.mesh] =
        std::make_shared<const Mesh>(Rectangle({image.size(0), image.size(1)}));
  }
  if (image.width() != canvas.source.width() ||
      image.pixels() != canvas.source.pixels()) {
    auto file = std::make_shared<Image>();
    file->set_media_type("image/png");
    file->set_data(EncodePng(static_cast<int>(image.width()),
                             static_cast<int>(image.height()), 4,
                             image.pixels().data()));
    canvas.image = own_id_--;
    painted_.images[canvas.image] = std::move(file);
  }
  snapshot.meshes[canvas.mesh] = painted_.meshes.at(canvas.mesh);
  snapshot.images[canvas.image] = painted_.images.at(canvas.image);
  canvas.source = image;
  drawable.mutable_mesh()->set_geometry(canvas.mesh);
  v1::Appearance& look = *drawable.mutable_appearance();
  look.Clear();
  look.mutable_color()->Resize(4, 1);
  look.set_unlit(true);
  look.set_double_sided(true);
  look.set_alpha_mode(v1::ALPHA_MODE_BLEND);
  look.mutable_color_texture()->set_image(canvas.image);
  look.mutable_color_texture()->set_wrap_u(v1::WRAP_CLAMP);
  look.mutable_color_texture()->set_wrap_v(v1::WRAP_CLAMP);
  canvases_[node] = std::move(canvas);
}

absl::StatusOr<Snapshot> SnapshotReader::Take(v1::Frame frame, bool is_whole) {
  if (!TakeResources(frame, is_whole))
    return absl::DataLossError(
        fmt::format("a resource of step {} is malformed", frame.step()));
  // Clearing would keep their memory.
  google::protobuf::RepeatedPtrField<v1::Resource>().Swap(
      frame.mutable_resources());
  Snapshot snapshot = held_;
  snapshot.frame = std::move(frame);
  std::map<uint64_t, Canvas> before = std::exchange(canvases_, {});
  for (v1::NodeFrame& node : *snapshot.frame.mutable_nodes()) {
    if (!IsSound(node, held_)) {
      return absl::DataLossError(fmt::format(
          "the server's frame of node \"{}\" at step {} is malformed",
          node.name(), snapshot.frame.step()));
    }
    for (v1::Drawable& drawable : *node.mutable_drawables()) {
      if (drawable.has_image())
        Paint(std::exchange(before[node.id()], {}), node.id(), drawable,
              snapshot);
    }
  }
  std::erase_if(painted_.meshes, [&](const auto& entry) {
    return !snapshot.meshes.contains(entry.first);
  });
  std::erase_if(painted_.images, [&](const auto& entry) {
    return !snapshot.images.contains(entry.first);
  });
  return snapshot;
}

}  // namespace kinema::footage
