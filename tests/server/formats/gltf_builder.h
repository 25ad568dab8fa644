// Makes glTF files. Buffer views and accessors are numbered as they are added,
// and the rest of the document is written out by the test.

#ifndef KINEMA_TESTS_SERVER_FORMATS_GLTF_BUILDER_H_
#define KINEMA_TESTS_SERVER_FORMATS_GLTF_BUILDER_H_

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "server/formats/model_file.h"

namespace kinema::formats {

enum Component : uint16_t {
  kInt8 = 5120,
  kUint8 = 5121,
  kInt16 = 5122,
  kUint16 = 5123,
  kUint32 = 5125,
  kFloat = 5126
};

std::string Pack(Component component, const std::vector<double>& numbers);
std::string DataUri(std::string_view bytes);

class GltfBuilder {
 public:
  // `more` is further members of the JSON object, each after a comma.
  GltfBuilder& View(std::string_view bytes, std::string_view more = "");
  GltfBuilder& Accessor(std::string_view members);

  // A view and an accessor for it.
  GltfBuilder& Add(std::string_view type, Component component,
                   const std::vector<double>& numbers, bool normalized = false);
  GltfBuilder& Floats(std::string_view type,
                      const std::vector<double>& numbers) {
    return Add(type, kFloat, numbers);
  }
  // The positions of a right-angled triangle in the XY plane.
  GltfBuilder& Corners() { return Floats("VEC3", {0, 0, 0, 1, 0, 0, 0, 1, 0}); }

  // `members` are those of the document beside its buffers and accessors.
  std::string Json(std::string_view members, std::string_view uri) const;
  std::string Glb(std::string_view members) const;
  const std::string& buffer() const { return buffer_; }

  // Reads Glb(members) as `a.glb`.
  absl::StatusOr<ModelFile> Read(std::string_view members) const;

 private:
  std::string buffer_;
  std::vector<std::string> views_;
  std::vector<std::string> accessors_;
};

// The members for one node that shows one primitive.
std::string Showing(
    std::string_view primitive = R"("attributes": {"POSITION": 0})");

}  // namespace kinema::formats

#endif  // KINEMA_TESTS_SERVER_FORMATS_GLTF_BUILDER_H_
