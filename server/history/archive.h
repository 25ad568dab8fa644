// A session as one file.
//
// The format, little-endian: "KINEMA SESSION\n" and a 32-bit version, then
// records. Each is a letter for its kind, a 64-bit size, the SHA-256 of its
// bytes in hexadecimal, and the bytes. Blobs (B) come first, and a Manifest (M)
// ends the file.

#ifndef KINEMA_SERVER_HISTORY_ARCHIVE_H_
#define KINEMA_SERVER_HISTORY_ARCHIVE_H_

#include <cstdint>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/cord.h"
#include "server/history/history.h"
#include "server/history/workshop.h"
#include "stored.pb.h"

namespace kinema::history {

// Writes a record at a time, so that it never holds the whole file.
class ArchiveWriter {
 public:
  ArchiveWriter(stored::Head head, History history, Workshop& workshop);

  absl::StatusOr<absl::Cord> Next();
  bool done() const { return done_; }

 private:
  absl::Cord Manifest() const;

  stored::Head head_;
  History history_;
  Workshop* workshop_;
  // Those that are left to write, the next last.
  std::vector<Blob> blobs_;
  bool started_ = false;
  bool done_ = false;
};

struct Archive {
  static absl::StatusOr<Archive> Read(std::string_view file,
                                      uint64_t most_bytes);

  stored::Head head;
  // With the bytes of all its blobs.
  History history;
};

}  // namespace kinema::history

#endif  // KINEMA_SERVER_HISTORY_ARCHIVE_H_
