// Frames arrive one after another, but most formats want each value's whole
// history together. A spool keeps those on disk until the end.

#ifndef KINEMA_CLIENT_EXPORT_SPOOL_H_
#define KINEMA_CLIENT_EXPORT_SPOOL_H_

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <functional>
#include <string_view>

#include "client/export/job.h"

namespace kinema::exporting {

// One value's history. Only its changes take room.
struct Track {
  size_t changes = 0;
  // Of the last change.
  size_t hash = 0;
  uint64_t offset = 0;
};

class Spool {
 public:
  using Visit = std::function<void(size_t frame, std::string_view value)>;

  explicit Spool(Job& job);
  Spool(const Spool&) = delete;
  Spool& operator=(const Spool&) = delete;
  ~Spool();

  // False if the value is as it was.
  bool Set(Track& track, size_t frame, std::string_view value);
  // Even if it is.
  void Append(Track& track, size_t frame, std::string_view value);

  void ForEachChange(const Track& track, const Visit& visit);
  // With a value repeated on the frame before it changes, so that blending
  // between keys gives every frame.
  void ForEachKey(const Track& track, const Visit& visit);

 private:
  void ReadAt(uint64_t offset, void* bytes, size_t size);

  Job& job_;
  std::FILE* file_;
  uint64_t size_ = 0;
};

}  // namespace kinema::exporting

#endif  // KINEMA_CLIENT_EXPORT_SPOOL_H_
