// Assimp makes up whatever a PLY file promises and lacks, and misreads some
// line ends. This goes over the file first.

#ifndef KINEMA_CLIENT_IMPORT_PLY_LAYOUT_H_
#define KINEMA_CLIENT_IMPORT_PLY_LAYOUT_H_

#include <string>
#include <string_view>

#include "absl/status/statusor.h"

namespace kinema::importing {

struct TidyPly {
  // The same file, in a form that Assimp reads.
  std::string bytes;
  // Whether it went on after all that its header lists.
  bool had_more = false;
};

// Fails unless the file holds all that its header lists.
absl::StatusOr<TidyPly> CheckPly(std::string_view bytes);

}  // namespace kinema::importing

#endif  // KINEMA_CLIENT_IMPORT_PLY_LAYOUT_H_
