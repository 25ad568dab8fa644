#include "server/scene/loader.h"

#include <utility>

#include "proto/wire/asset_names.h"
#include "server/scene/node_compiler.h"
#include "server/scene/scene_assets.h"
#include "server/scene/values.h"
#include "server/text/scene_text.h"

namespace kinema::scene {
namespace {

absl::Status Unlocated(const absl::Status& error) {
  return text::SourceMap().Locate(error);
}

absl::StatusOr<text::LocatedScene> ReadNamedFile(const std::string& name,
                                                 SceneAssets& assets,
                                                 const Limits& limits) {
  const auto refuse = [&](const absl::Status& error) {
    return absl::IsFailedPrecondition(error) ? assets.CheckNoneMissing()
                                             : Unlocated(error);
  };
  if (wire::TypeOfAsset(name) == wire::AssetType::kScene) {
    const absl::StatusOr<std::string_view> content = assets.Read("", name);
    if (!content.ok()) return refuse(content.status());
    return text::ReadScene(name, *content, limits.text);
  }
  const auto file = assets.Model(name, {});
  if (!file.ok()) return refuse(file.status());
  text::LocatedScene read;
  v1::Node& node = *read.scene.add_nodes();
  node.set_name(wire::Stem(name));
  node.mutable_model()->set_file(name);
  if (!(*file)->clips.empty()) node.mutable_play();
  return read;
}

absl::StatusOr<text::LocatedScene> ReadSource(const v1::SceneSource& source,
                                              SceneAssets& assets,
                                              const Limits& limits) {
  switch (source.kind_case()) {
    case v1::SceneSource::kScene:
      KINEMA_RETURN_IF_ERROR(
          Unlocated(limits.text.CheckSize(source.scene().ByteSizeLong())));
      return text::LocatedScene{.scene = source.scene()};
    case v1::SceneSource::kText:
      return text::ReadScene(source.text().name(), source.text().content(),
                             limits.text);
    case v1::SceneSource::kFile:
      return ReadNamedFile(source.file(), assets, limits);
    case v1::SceneSource::KIND_NOT_SET:
      break;
  }
  return Unlocated(
      InField("source", Invalid("needs one of scene, text and file")));
}

absl::StatusOr<World> Start(const Settings& settings,
                            std::vector<std::shared_ptr<const Node>> nodes,
                            Blueprint& blueprint) {
  KINEMA_ASSIGN_OR_RETURN(blueprint.model,
                          Model::Link(settings, std::move(nodes)));
  return World::Create(blueprint.model);
}

}  // namespace

absl::StatusOr<LoadedScene> LoadScene(const v1::SceneSource& source,
                                      AssetLibrary& library,
                                      const Limits& limits) {
  auto blueprint = std::make_shared<Blueprint>();
  blueprint->assets.insert(source.assets().begin(), source.assets().end());
  blueprint->files_from[0] = blueprint->assets;
  SceneAssets assets(blueprint->assets, library);
  KINEMA_ASSIGN_OR_RETURN(text::LocatedScene read,
                          ReadSource(source, assets, limits));
  for (const v1::Override& change : source.overrides()) {
    KINEMA_RETURN_IF_ERROR(text::ApplyOverride(change, read));
  }
  absl::StatusOr<Settings> settings = ReadSettings(read.scene);
  if (!settings.ok()) return read.source.Locate(settings.status());

  NodeCompiler compiler(assets, *settings, /*now=*/0, *blueprint, limits);
  std::vector<std::shared_ptr<const Node>> nodes;
  KINEMA_ASSIGN_OR_RETURN(
      nodes.emplace_back(),
      compiler.CompileRoot(read.scene, {&read.source, ""}, *settings));
  for (int i = 0; i < read.scene.nodes_size(); ++i) {
    KINEMA_ASSIGN_OR_RETURN(
        nodes.emplace_back(),
        compiler.Compile(read.scene.nodes(i),
                         {&read.source, Indexed("nodes", i)}));
  }
  KINEMA_RETURN_IF_ERROR(assets.CheckNoneMissing());

  absl::StatusOr<World> world = Start(*settings, std::move(nodes), *blueprint);
  if (!world.ok()) {
    return compiler.Locate(world.status()).value_or(Unlocated(world.status()));
  }
  compiler.WarnOfDoubts(*world);
  blueprint->scene = std::move(read.scene);
  return LoadedScene{std::move(blueprint), *std::move(world),
                     compiler.TakeWarnings()};
}

}  // namespace kinema::scene
