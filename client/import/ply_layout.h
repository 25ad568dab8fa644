// Assimp makes up whatever a PLY file promises and lacks, and misreads some
// line ends. This goes over the file first.

#ifndef KINEMA_CLIENT_IMPORT_PLY_LAYOUT_H_
#define KINEMA_CLIENT_IMPORT_PLY_LAYOUT_H_

#include <string>
#include <string_view>

#include "absl/status/statusor.h"

namespace kinema::importing {

// The same file in a form that Assimp reads, if it holds all that its header
// lists.
absl::StatusOr<std::string> CheckedPly(std::string_view bytes);

}  // namespace kinema::importing

#endif  // KINEMA_CLIENT_IMPORT_PLY_LAYOUT_H_
