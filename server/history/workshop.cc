#include "server/history/workshop.h"

#include <algorithm>

#include "core/base/status.h"
#include "google/protobuf/io/coded_stream.h"
#include "google/protobuf/io/zero_copy_stream_impl_lite.h"
#include "proto/wire/asset_names.h"
#include "proto/wire/compression.h"
#include "stored.pb.h"

namespace kinema::history {
namespace {

stored::Recipe Describe(const scene::Blueprint& blueprint) {
  stored::Recipe recipe;
  *recipe.mutable_scene() = blueprint.scene;
  recipe.mutable_scene()->clear_seed();
  for (int i = kRoot + 1; i < blueprint.model->node_count(); ++i)
    recipe.add_node_ids(blueprint.model->node(i).id);
  recipe.set_next_id(blueprint.next_id);
  for (const auto& [first_node, hashes] : blueprint.files_from) {
    stored::Recipe::Files& files = *recipe.add_files();
    files.set_first_node(first_node);
    files.mutable_hashes()->insert(hashes.begin(), hashes.end());
  }
  recipe.mutable_known_files()->insert(blueprint.assets.begin(),
                                       blueprint.assets.end());
  return recipe;
}

}  // namespace

Blob MakeBlob(std::string bytes) {
  return {wire::Sha256(bytes), bytes.size(),
          std::make_shared<const std::string>(std::move(bytes))};
}

std::string SerializeInOrder(const google::protobuf::MessageLite& message) {
  std::string bytes(message.ByteSizeLong(), '\0');
  google::protobuf::io::ArrayOutputStream array(bytes.data(),
                                                static_cast<int>(bytes.size()));
  google::protobuf::io::CodedOutputStream output(&array);
  output.SetSerializationDeterministic(true);
  message.SerializeWithCachedSizes(&output);
  output.Trim();
  return bytes;
}

store::Bytes Workshop::Files::Find(const std::string& sha256) {
  const auto held =
      std::ranges::find(history_.assets, sha256,
                        [](const Asset& asset) { return asset.file.sha256; });
  store::Bytes bytes =
      held == history_.assets.end() ? nullptr : held->file.bytes;
  if (!bytes) bytes = workshop_.uploads_.Find(sha256);
  if (!bytes && held != history_.assets.end())
    bytes = workshop_.Read(held->file).value_or(nullptr);
  if (bytes) read_.push_back({sha256, bytes->size(), bytes});
  return bytes;
}

scene::Limits Workshop::LimitsFor(uint64_t own) const {
  scene::Limits limits = limits_;
  limits.spare_bytes = std::max(memory_.spare(), memory_.spare() + own);
  return limits;
}

absl::StatusOr<store::Bytes> Workshop::Read(const Blob& blob) {
  if (blob.bytes) return blob.bytes;
  if (store_ == nullptr) return absl::DataLossError("it is missing");
  return store_->ReadBlob(blob.sha256);
}

absl::StatusOr<std::string> Workshop::ReadCompressed(const Blob& blob) {
  KINEMA_ASSIGN_OR_RETURN(const store::Bytes bytes, Read(blob));
  // What a world claims is only a guess at what it will come to hold.
  return wire::Decompress(
      *bytes, std::max(2 * limits_.world_bytes, limits_.text.bytes));
}

store::Pin Workshop::Pin(History& history) {
  if (store_ == nullptr) return nullptr;
  std::vector<std::string> hashes;
  history.ForEachBlob([&](const Blob& blob) {
    if (!blob.bytes) hashes.push_back(blob.sha256);
  });
  return store_->PinBlobs(std::move(hashes));
}

void Workshop::Remember(const scene::BlueprintPtr& blueprint,
                        const Blob& recipe) {
  const std::scoped_lock lock(mutex_);
  if (recipes_.size() >= next_sweep_) {
    std::erase_if(recipes_,
                  [](const auto& entry) { return entry.first.expired(); });
    std::erase_if(blueprints_,
                  [](const auto& entry) { return entry.second.expired(); });
    next_sweep_ = recipes_.size() + recipes_.size() / 4 + 4;
  }
  recipes_[blueprint] = recipe;
  WeakBlueprint& known = blueprints_[{recipe.sha256, blueprint->scene.seed()}];
  if (known.expired()) known = blueprint;
}

Blob Workshop::RecipeOf(const scene::BlueprintPtr& blueprint) {
  {
    const std::scoped_lock lock(mutex_);
    const auto found = recipes_.find(blueprint);
    if (found != recipes_.end() && found->second.bytes) return found->second;
  }
  Blob recipe =
      MakeBlob(wire::Compress(SerializeInOrder(Describe(*blueprint))));
  Remember(blueprint, recipe);
  return recipe;
}

absl::StatusOr<scene::BlueprintPtr> Workshop::Compile(const Blob& recipe,
                                                      const History& history) {
  KINEMA_ASSIGN_OR_RETURN(const std::string bytes, ReadCompressed(recipe));
  stored::Recipe read;
  if (!read.ParseFromString(bytes))
    return absl::DataLossError("its scene is damaged");
  scene::Blueprint plan = {
      .scene = std::move(*read.mutable_scene()),
      .assets = {read.known_files().begin(), read.known_files().end()},
      .next_id = read.next_id()};
  plan.scene.set_seed(history.seed);
  for (const stored::Recipe::Files& files : read.files())
    plan.files_from[files.first_node()] = {files.hashes().begin(),
                                           files.hashes().end()};
  Files files(*this, history);
  return scene::Rebuild(
      std::move(plan),
      {read.node_ids().data(), static_cast<size_t>(read.node_ids_size())},
      files, LimitsFor(0));
}

absl::StatusOr<scene::BlueprintPtr> Workshop::Build(const Blob& recipe,
                                                    const History& history) {
  scene::BlueprintPtr similar;
  {
    const std::scoped_lock lock(mutex_);
    const auto same = blueprints_.find({recipe.sha256, history.seed});
    if (same != blueprints_.end()) similar = same->second.lock();
    if (similar) return similar;
    for (auto other = blueprints_.lower_bound({recipe.sha256, 0});
         !similar && other != blueprints_.end() &&
         other->first.first == recipe.sha256;
         ++other) {
      similar = other->second.lock();
    }
  }
  Files files(*this, history);
  KINEMA_ASSIGN_OR_RETURN(
      scene::BlueprintPtr blueprint,
      similar ? scene::Reseed(*similar, history.seed, files,
                              LimitsFor(similar->ReservedBytes()))
              : Compile(recipe, history));
  Remember(blueprint, recipe);
  return blueprint;
}

Checkpoint Workshop::Save(const World& world,
                          const scene::BlueprintPtr& blueprint,
                          uint64_t edit_count) {
  return {{world.step(), edit_count},
          world.Hash(),
          RecipeOf(blueprint),
          MakeBlob(wire::Compress(world.Save()))};
}

}  // namespace kinema::history
