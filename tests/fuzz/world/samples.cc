#include "tests/fuzz/world/samples.h"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <map>
#include <memory>
#include <sstream>
#include <utility>

#include "absl/strings/str_replace.h"
#include "kinema/v1/source.pb.h"
#include "proto/wire/asset_names.h"
#include "server/text/scene_text.h"

namespace kinema::fuzz {
namespace {

namespace fs = std::filesystem;

// By their paths, in order.
std::map<fs::path, std::string> ReadFolder(const fs::path& folder) {
  std::map<fs::path, std::string> files;
  for (const auto& entry : fs::recursive_directory_iterator(folder)) {
    if (!entry.is_regular_file()) continue;
    std::ostringstream bytes;
    bytes << std::ifstream(entry.path(), std::ios::binary).rdbuf();
    files[entry.path()] = std::move(bytes).str();
  }
  return files;
}

class ExampleFiles final : public scene::AssetLibrary {
 public:
  static ExampleFiles& Get() {
    static ExampleFiles files;
    return files;
  }

  std::shared_ptr<const std::string> Find(const std::string& sha256) override {
    const auto found = by_hash_.find(sha256);
    return found == by_hash_.end() ? nullptr : found->second;
  }

  const scene::AssetHashes& hashes() const { return hashes_; }

 private:
  ExampleFiles() {
    for (auto& [path, bytes] : ReadFolder("examples/assets")) {
      const std::string hash = wire::Sha256(bytes);
      hashes_[path.lexically_relative("examples")] = hash;
      by_hash_[hash] = std::make_shared<const std::string>(std::move(bytes));
    }
  }

  scene::AssetHashes hashes_;
  std::map<std::string, std::shared_ptr<const std::string>> by_hash_;
};

std::vector<Sample> ReadSamples() {
  std::vector<Sample> samples;
  for (const char* folder :
       {"tests/stored/scenes", "tests/fuzz/world/scenes"}) {
    for (const auto& [path, yaml] : ReadFolder(folder)) {
      const std::string local =
          absl::StrReplaceAll(yaml, {{"../../../examples/", ""}});
      samples.push_back(
          {path.stem(), text::ReadScene(path.string(), local).value().scene});
    }
  }
  return samples;
}

}  // namespace

const std::vector<Sample>& Samples() {
  static const std::vector<Sample> samples = ReadSamples();
  return samples;
}

bool IsSlowToLoad(const v1::Scene& scene) {
  return std::ranges::any_of(scene.nodes(), [](const v1::Node& node) {
    return node.model().has_auto_rig();
  });
}

scene::AssetLibrary& SampleFiles() { return ExampleFiles::Get(); }

absl::StatusOr<scene::LoadedScene> Load(const v1::Scene& scene,
                                        const scene::Limits& limits) {
  ExampleFiles& files = ExampleFiles::Get();
  v1::SceneSource source;
  *source.mutable_scene() = scene;
  source.mutable_assets()->insert(files.hashes().begin(), files.hashes().end());
  return scene::LoadScene(source, files, limits);
}

}  // namespace kinema::fuzz
