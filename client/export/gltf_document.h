// A glTF file in the making: its JSON in memory and its arrays on disk.

#ifndef KINEMA_CLIENT_EXPORT_GLTF_DOCUMENT_H_
#define KINEMA_CLIENT_EXPORT_GLTF_DOCUMENT_H_

#include <cstddef>
#include <cstdint>
#include <set>
#include <span>
#include <string>
#include <string_view>

#include "client/export/spool.h"
#include "nlohmann/json.hpp"

namespace kinema::exporting {

using Json = nlohmann::json;

enum class GltfTarget : uint16_t {
  kNone = 0,
  kVertices = 34962,
  kIndices = 34963
};

class GltfDocument {
 public:
  explicit GltfDocument(Job& job) : job_(job), spool_(job) {}

  Job& job() { return job_; }
  Spool& spool() { return spool_; }

  // To one of the file's lists. Each gives the index of what it adds.
  size_t Add(const char* list, Json item);
  // At the top of the scene if it has no parent.
  size_t AddNode(const std::string& name, std::optional<size_t> parent);
  size_t AddLight(Json light);
  size_t AddView(std::string_view bytes, GltfTarget target = GltfTarget::kNone);
  // `width` floats make an element.
  size_t AddFloats(std::string_view bytes, size_t width,
                   GltfTarget target = GltfTarget::kNone);
  // With the bounds that positions and times must have.
  size_t AddBounded(std::string_view bytes, size_t width,
                    GltfTarget target = GltfTarget::kNone);
  size_t AddIndices(std::span<const uint32_t> indices);
  size_t AddJoints(std::span<const uint16_t> fours);
  // Floats that are 0 but for a 1 at each of `ones`, which ascend.
  size_t AddOnes(size_t count, std::span<const uint32_t> ones);

  // Keys are at these frames, which need not be whole.
  void AddChannel(size_t node, const char* path, std::span<const float> frames,
                  size_t values, bool steps);

  Json& At(const char* list, size_t index) { return root_[list][index]; }
  // Gives its name.
  const char* Use(const char* extension) {
    extensions_.insert(extension);
    return extension;
  }

  void Write();

 private:
  Job& job_;
  Spool spool_;
  Json root_ = Json::object(), tops_ = Json::array(),
       animation_ = Json::object();
  std::set<std::string> extensions_;
  Track buffer_;
  size_t buffer_size_ = 0;
  // Most channels have their keys at the same times.
  std::map<std::pair<size_t, size_t>, size_t> times_;
};

inline Json JsonOf(Vec3 v) { return {v.x, v.y, v.z}; }

}  // namespace kinema::exporting

#endif  // KINEMA_CLIENT_EXPORT_GLTF_DOCUMENT_H_
