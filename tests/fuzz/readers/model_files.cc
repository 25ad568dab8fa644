// An input is a model, and then the side files that it calls `1.*` and `2.*`.

#include <array>
#include <string>
#include <string_view>

#include "core/base/status.h"
#include "core/base/utf8.h"
#include "server/formats/model_file.h"
#include "tests/fuzz/readers/parts.h"
#include "tests/fuzz/target.h"
#include "tests/server/formats/soundness.h"

namespace kinema::fuzz {
namespace {

class NumberedFiles : public formats::SideFiles {
 public:
  explicit NumberedFiles(std::string_view bytes)
      : files_{Part(bytes), Part(bytes)} {}

  absl::StatusOr<std::string_view> Read(std::string_view /*referrer*/,
                                        std::string_view written_as) override {
    if (written_as.starts_with("1.")) return files_[0].view();
    if (written_as.starts_with("2.")) return files_[1].view();
    if (written_as.starts_with("late.")) {
      return absl::FailedPreconditionError("it has not been uploaded");
    }
    return Invalid("there is no such file");
  }
  std::string NameOf(std::string_view /*referrer*/,
                     std::string_view written_as) override {
    return std::string(written_as);
  }

 private:
  std::array<Part, 2> files_;
};

bool ReadsAsModel(const std::string& name, std::string_view bytes) {
  const Part file(bytes);
  NumberedFiles side_files(bytes);
  const absl::StatusOr<formats::ModelFile> model =
      formats::ReadModelFile(name, file.view(), {}, side_files);
  if (model.ok()) {
    const std::string unsoundness = formats::FirstUnsoundness(*model);
    Require(unsoundness.empty(), unsoundness);
    return true;
  }
  const std::string message(model.status().message());
  Require(message.starts_with(name + ":") && IsUtf8(message), message);
  return false;
}

const std::array kModelTargets = {
    Add({.name = "bvh",
         .run = [](auto bytes) { return ReadsAsModel("a.bvh", bytes); },
         .is_text = true}),
    Add({.name = "c3d",
         .run = [](auto bytes) { return ReadsAsModel("a.c3d", bytes); }}),
    Add({.name = "gltf",
         .run = [](auto bytes) { return ReadsAsModel("a.gltf", bytes); },
         .is_text = true}),
    Add({.name = "obj",
         .run = [](auto bytes) { return ReadsAsModel("a.obj", bytes); },
         .is_text = true}),
    Add({.name = "stl",
         .run = [](auto bytes) { return ReadsAsModel("a.stl", bytes); },
         .is_text = true}),
    Add({.name = "trc",
         .run = [](auto bytes) { return ReadsAsModel("a.trc", bytes); },
         .is_text = true}),
    Add({.name = "urdf",
         .run = [](auto bytes) { return ReadsAsModel("a.urdf", bytes); },
         .is_text = true})};

}  // namespace
}  // namespace kinema::fuzz
