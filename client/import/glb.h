// A binary glTF file in the making.

#ifndef KINEMA_CLIENT_IMPORT_GLB_H_
#define KINEMA_CLIENT_IMPORT_GLB_H_

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "nlohmann/json.hpp"

namespace kinema::importing {

using Json = nlohmann::json;

class Glb {
 public:
  enum class Use : uint16_t { kOther = 0, kVertices = 34962, kIndices = 34963 };

  // To one of the file's lists. Each gives the index of what it adds.
  size_t Add(const char* list, Json item);
  size_t AddView(std::span<const std::byte> bytes, Use use = Use::kOther);
  // `width` floats make an element.
  size_t AddFloats(std::span<const float> floats, size_t width,
                   Use use = Use::kOther);
  // Vectors of which most may be zero, and then take no room.
  size_t AddOffsets(std::span<const float> floats);
  size_t AddIndices(std::span<const uint32_t> indices);
  size_t AddJoints(std::span<const uint16_t> fours);

  Json& At(const char* list, size_t index) { return root_[list][index]; }
  // Gives its name.
  const char* UseExtension(const char* name);

  // Notes which axis was up before the model was turned to Y.
  void NoteUpAxis(const char* axis) {
    root_["asset"]["extras"]["upAxis"] = axis;
  }

  // Keeps each once.
  void Warn(std::string message);
  const std::vector<std::string>& warnings() const { return warnings_; }

  absl::StatusOr<std::string> Finish();

 private:
  Json FloatAccessor(std::span<const float> floats, size_t width);

  Json root_ = Json::object();
  std::string buffer_;
  std::vector<std::string> warnings_;
  bool is_finite_ = true;
};

}  // namespace kinema::importing

#endif  // KINEMA_CLIENT_IMPORT_GLB_H_
