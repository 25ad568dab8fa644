// What the readers share while they read one model.

#ifndef KINEMA_SERVER_FORMATS_READING_H_
#define KINEMA_SERVER_FORMATS_READING_H_

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "core/base/names.h"
#include "core/base/status.h"
#include "core/geometry/material.h"
#include "server/formats/model_file.h"

namespace kinema::formats {

// A skin's joints are numbered in 16 bits.
inline constexpr size_t kMaxJoints = 65536;
// Over all parts, so a mesh counts once for each node that shows it.
inline constexpr size_t kMaxVertices = 20'000'000;
inline constexpr size_t kMaxTriangles = 40'000'000;

// The warnings, the side files and the memory allowance of one model.
class Reading {
 public:
  Reading(std::string_view name, std::string_view bytes, SideFiles& side_files);

  std::string_view name() const { return name_; }

  // Call before allocating `count` things of `size` bytes. The allowance grows
  // with the bytes read, so that a small file cannot ask for much.
  absl::Status Reserve(size_t count, size_t size);

  // As SideFiles::Read, and notes a file that is still to be uploaded.
  absl::StatusOr<std::string_view> SideFile(std::string_view referrer,
                                            std::string_view written_as);
  // What a side file that has been read is called as the referrer of others.
  std::string NameOf(std::string_view written_as) {
    return side_files_.NameOf(name_, written_as);
  }
  // Runs `read` with the name of a side file that has been read, and is a model
  // itself, in place of this one's.
  void Within(std::string_view written_as, absl::FunctionRef<void()> read);
  // Not OK if any side file asked for is still to be uploaded.
  const absl::Status& awaited() const { return awaited_; }

  // As ReadImage, with one copy for all who give the same view. The bytes must
  // stay in place for the rest of the reading.
  absl::StatusOr<std::shared_ptr<const EncodedImage>> Image(
      std::string_view bytes);

  // Keeps the first few warnings, each once. `where` is a file or `file:line`.
  void WarnAt(std::string_view where, std::string_view message);
  template <typename... Args>
  void Warn(fmt::format_string<Args...> format, Args&&... args) {
    WarnAt(name_, fmt::format(format, std::forward<Args>(args)...));
  }
  std::vector<std::string> TakeWarnings();

 private:
  std::string_view name_;
  SideFiles& side_files_;
  size_t bytes_read_ = 0;
  size_t reserved_ = 0;
  size_t side_file_requests_ = 0;
  std::set<const char*> side_files_counted_;
  absl::Status awaited_;
  std::map<std::pair<const char*, size_t>,
           absl::StatusOr<std::shared_ptr<const EncodedImage>>>
      images_;
  std::vector<std::string> warnings_;
  size_t warnings_left_out_ = 0;
};

// `status` with `where: ` before its message. OK stays OK.
absl::Status At(std::string_view where, const absl::Status& status);

std::string_view MessageOf(const absl::Status& status);

// A joint's name as written, and its number in the file.
struct WrittenName {
  std::string text;
  int index = 0;
};

// An empty name becomes `#INDEX`, and a shared one `NAME#INDEX`.
NameList UniqueNames(const std::vector<WrittenName>& written);

// One joint, named after the file, which carries a mesh of the default
// material.
Rig RigOfMesh(std::string_view file_name, Mesh mesh);

// `a/b.c` gives `b.c`. Either kind of slash divides.
std::string_view WithoutFolders(std::string_view path);

}  // namespace kinema::formats

#endif  // KINEMA_SERVER_FORMATS_READING_H_
