// An input is a scene's text, and then an override's field and its value. JSON
// goes through the reader of YAML.

#include "server/text/scene_text.h"

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/utf8.h"
#include "tests/fuzz/readers/parts.h"
#include "tests/fuzz/target.h"

namespace kinema::fuzz {
namespace {

// A status's message goes to clients in a string field.
bool IsFine(const absl::Status& status) {
  const std::string message(status.message());
  Require(IsUtf8(message), message);
  return status.ok();
}

void RequireStorable(const v1::Scene& scene) {
  Require(v1::Scene().ParseFromString(scene.SerializeAsString()),
          "a scene that was read can be stored and read back");
}

bool ReadsAsScene(std::string_view name, std::string_view bytes) {
  // Or aliases would spend the run in making large scenes.
  constexpr text::Limits kLimits = {.values = 100'000};
  const Part content(bytes);
  const Part field(bytes);
  if (field.view() == "nodes")
    IsFine(text::ReadNodes(name, content.view(), kLimits).status());
  if (!bytes.empty()) IsFine(text::ReadPropertyValue(bytes).status());
  auto read = text::ReadScene(name, content.view(), kLimits);
  if (!IsFine(read.status())) return false;
  if (!field.view().empty() && IsUtf8(field.view()) && IsUtf8(bytes)) {
    v1::Override change;
    change.set_field(std::string(field.view()));
    change.set_value(std::string(bytes));
    if (!IsFine(text::ApplyOverride(change, *read))) return false;
  }
  RequireStorable(read->scene);
  return true;
}

std::vector<std::string> ShortExamples() {
  constexpr size_t kMostBytes = 900;
  std::vector<std::string> scenes = FilesBelow("examples", ".yaml");
  std::erase_if(scenes, [](const std::string& scene) {
    return scene.size() > kMostBytes;
  });
  return scenes;
}

std::vector<std::string> ShortExamplesAsProtobufText() {
  std::vector<std::string> scenes = ShortExamples();
  for (std::string& scene : scenes) {
    scene = text::ReadScene("a.yaml", scene).value().scene.Utf8DebugString();
  }
  return scenes;
}

const std::array kSceneTextTargets = {
    Add({.name = "txtpb",
         .run = [](auto bytes) { return ReadsAsScene("a.txtpb", bytes); },
         .more_seeds = ShortExamplesAsProtobufText,
         .is_text = true}),
    Add({.name = "yaml",
         .run = [](auto bytes) { return ReadsAsScene("a.yaml", bytes); },
         .more_seeds = ShortExamples,
         .is_text = true})};

}  // namespace
}  // namespace kinema::fuzz
