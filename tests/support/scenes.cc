#include "tests/support/scenes.h"

#include <functional>
#include <optional>
#include <stdexcept>
#include <utility>

#include "core/base/status.h"
#include "core/world/node_tree.h"
#include "google/protobuf/text_format.h"
#include "proto/wire/asset_names.h"
#include "proto/wire/error_detail.h"
#include "server/scene/editor.h"
#include "server/scene/loader.h"
#include "tests/support/files.h"
#include "tests/support/matchers.h"

namespace kinema::test {
namespace {

// Stands in for both the client's files and the server's store of them.
class Uploads final : public scene::AssetLibrary {
 public:
  using Reader = std::function<std::optional<std::string>(const std::string&)>;

  explicit Uploads(Reader read) : read_(std::move(read)) {}

  std::shared_ptr<const std::string> Find(const std::string& sha256) override {
    return by_hash_[sha256];
  }

  // Calls `call(hashes)` until it asks for no more files.
  template <typename Call>
  auto Supplying(const Call& call) {
    for (scene::AssetHashes hashes;;) {
      auto result = call(hashes);
      const v1::ErrorDetail detail = wire::DetailOf(result.status());
      if (detail.missing_assets().empty()) return result;
      for (const v1::MissingAsset& asset : detail.missing_assets()) {
        hashes[asset.name()] = Upload(asset.name());
      }
    }
  }

 private:
  std::string Upload(const std::string& name) {
    std::optional<std::string> bytes = read_(name);
    if (!bytes) return "";
    std::string hash = wire::Sha256(*bytes);
    by_hash_[hash] = std::make_shared<const std::string>(*std::move(bytes));
    return hash;
  }

  Reader read_;
  std::map<std::string, std::shared_ptr<const std::string>> by_hash_;
};

}  // namespace

struct TestWorld::Parts {
  static absl::StatusOr<TestWorld> Load(v1::SceneSource source,
                                        Uploads uploads) {
    KINEMA_ASSIGN_OR_RETURN(
        scene::LoadedScene loaded,
        uploads.Supplying([&](const scene::AssetHashes& hashes) {
          source.mutable_assets()->insert(hashes.begin(), hashes.end());
          return scene::LoadScene(source, uploads);
        }));
    return TestWorld(
        std::make_unique<Parts>(std::move(uploads), std::move(loaded)));
  }

  Parts(Uploads files, scene::LoadedScene scene)
      : uploads(std::move(files)), loaded(std::move(scene)) {}

  absl::Status Apply(const std::vector<v1::Edit>& edits) {
    std::vector<const v1::Edit*> pointers;
    pointers.reserve(edits.size());
    for (const v1::Edit& edit : edits) pointers.push_back(&edit);
    KINEMA_ASSIGN_OR_RETURN(
        scene::AppliedEdits applied,
        uploads.Supplying([&](const scene::AssetHashes& hashes) {
          return scene::ApplyEdits(pointers, hashes, uploads, loaded.blueprint,
                                   loaded.world);
        }));
    loaded.blueprint = std::move(applied.blueprint);
    loaded.warnings = std::move(applied.warnings);
    return absl::OkStatus();
  }

  Uploads uploads;
  scene::LoadedScene loaded;
  Arena arena;
};

TestWorld::TestWorld(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}
TestWorld::TestWorld(TestWorld&& other) noexcept = default;
TestWorld& TestWorld::operator=(TestWorld&& other) noexcept = default;
TestWorld::~TestWorld() = default;

absl::StatusOr<TestWorld> TestWorld::FromText(std::string_view yaml,
                                              const Files& files) {
  v1::SceneSource source;
  source.mutable_text()->set_name("scene.yaml");
  source.mutable_text()->set_content(std::string(yaml));
  return Parts::Load(
      source,
      Uploads([files](const std::string& name) -> std::optional<std::string> {
        if (!files.contains(name)) return std::nullopt;
        return files.at(name);
      }));
}

absl::StatusOr<TestWorld> TestWorld::FromFile(
    const std::filesystem::path& path,
    const std::vector<std::string>& overrides) {
  v1::SceneSource source;
  source.set_file(path.filename().string());
  for (const std::string& change : overrides) {
    v1::Override& added = *source.add_overrides();
    const size_t equals = change.find('=');
    added.set_field(change.substr(0, equals));
    added.set_value(change.substr(equals + 1));
  }
  return Parts::Load(
      source, Uploads([folder = path.parent_path()](const std::string& name) {
        return ReadFile(folder / name);
      }));
}

World& TestWorld::world() { return parts_->loaded.world; }

std::vector<std::string> TestWorld::warnings() const {
  std::vector<std::string> lines;
  lines.reserve(parts_->loaded.warnings.size());
  for (const v1::Diagnostic& warning : parts_->loaded.warnings) {
    lines.push_back(warning.text());
  }
  return lines;
}

void TestWorld::Step(int steps) {
  parts_->arena.Reset();
  for (int i = 0; i < steps; ++i) Must(world().Step());
}

absl::Status TestWorld::Set(std::string_view target, std::string_view value) {
  v1::Edit edit;
  edit.mutable_set()->set_target(std::string(target));
  edit.mutable_set()->set_text(std::string(value));
  return parts_->Apply({edit});
}

absl::Status TestWorld::Reset(std::string_view target) {
  v1::Edit edit;
  edit.mutable_reset()->set_target(std::string(target));
  return parts_->Apply({edit});
}

absl::Status TestWorld::Add(std::string_view nodes) {
  v1::Edit edit;
  edit.mutable_add()->mutable_text()->set_name("nodes.yaml");
  edit.mutable_add()->mutable_text()->set_content(std::string(nodes));
  return parts_->Apply({edit});
}

absl::Status TestWorld::Remove(std::string_view name, bool with_children) {
  v1::Edit edit;
  edit.mutable_remove()->set_name(std::string(name));
  edit.mutable_remove()->set_with_children(with_children);
  return parts_->Apply({edit});
}

absl::Status TestWorld::Edit(const std::vector<std::string>& edits) {
  std::vector<v1::Edit> parsed;
  for (const std::string& text : edits) {
    if (!google::protobuf::TextFormat::ParseFromString(
            text, &parsed.emplace_back())) {
      throw std::invalid_argument("not an Edit: " + text);
    }
  }
  return parts_->Apply(parsed);
}

NodeFrame TestWorld::Look(std::string_view node, const LookOptions& options) {
  return world().Look(Must(world().model().FindNode(node)), options,
                      parts_->arena);
}

Affine TestWorld::Pose(std::string_view address) {
  return PoseOf(world().model(), world().state(),
                Must(world().model().FindPlace(address)));
}

double TestWorld::Signal(std::string_view node, std::string_view name) {
  for (const kinema::Signal& signal : Look(node).signals) {
    if (signal.name == name) return signal.value;
  }
  throw std::invalid_argument("no signal " + std::string(name));
}

}  // namespace kinema::test
