// Reading models from memory, and looking at what comes out.

#ifndef KINEMA_TESTS_SERVER_FORMATS_MODELS_H_
#define KINEMA_TESTS_SERVER_FORMATS_MODELS_H_

#include <filesystem>
#include <functional>
#include <initializer_list>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "gmock/gmock.h"  // IWYU pragma: export
#include "server/formats/model_file.h"
#include "tests/support/matchers.h"  // IWYU pragma: export

namespace kinema::formats {

using test::Fails;
using test::Must;
using test::Near;
using testing::ElementsAre;
using testing::IsEmpty;

// Side files by the name that they are written as.
struct MemoryFiles : SideFiles {
  absl::StatusOr<std::string_view> Read(std::string_view referrer,
                                        std::string_view written_as) override;
  std::string NameOf(std::string_view referrer,
                     std::string_view written_as) override;

  std::map<std::string, std::string, std::less<>> files;
  // Names that are still to be uploaded.
  std::set<std::string, std::less<>> awaited;
  // Each request's referrer and name.
  std::vector<std::pair<std::string, std::string>> asked;
};

// The possible side files in a folder and below it.
MemoryFiles SideFilesIn(const std::filesystem::path& folder);

// As ReadModelFile, and fails the test if a model comes out that is not sound,
// or an error that does not start with `name`.
absl::StatusOr<ModelFile> Read(std::string_view name, std::string_view bytes,
                               MemoryFiles& files,
                               const ModelFileOptions& options = {});
absl::StatusOr<ModelFile> Read(std::string_view name, std::string_view bytes,
                               const ModelFileOptions& options = {});
absl::StatusOr<ModelFile> ReadFromDisk(const std::filesystem::path& path);

// Whether one warning holds every one of `parts`.
testing::AssertionResult Warns(const ModelFile& model,
                               std::initializer_list<std::string_view> parts);

const Mesh& FirstMesh(const ModelFile& model);
std::vector<std::string> JointNames(const ModelFile& model);

// The value of a key that is not cubic.
Vec3 VectorKey(const Channel& channel, size_t key);
Quat RotationKey(const Channel& channel, size_t key);

// Where the joints are at one of the keys of a clip that moves them all at the
// same times.
std::vector<Affine> JointsAtKey(const ModelFile& model, const ClipKeys& clip,
                                size_t key);

// Replaces every `from`, of which there must be some.
std::string Replaced(std::string_view text, std::string_view from,
                     std::string_view to);

// Text with LF line ends as other systems save it, by the name of the way.
std::map<std::string, std::string> AsPeopleSaveIt(std::string_view ascii);

// Files with a true header and end, and no pixels.
std::string Png(uint32_t width = 2, uint32_t height = 2);
std::string Jpeg();

}  // namespace kinema::formats

#endif  // KINEMA_TESTS_SERVER_FORMATS_MODELS_H_
