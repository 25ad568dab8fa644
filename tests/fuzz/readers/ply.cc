// What goes over a PLY file before Assimp, which has a process of its own.

#include <string_view>

#include "client/import/ply_layout.h"
#include "tests/fuzz/target.h"

namespace kinema::fuzz {
namespace {

bool ChecksAsPly(std::string_view bytes) {
  const auto ply = importing::CheckPly(bytes);
  if (!ply.ok()) return false;
  const auto again = importing::CheckPly(ply->bytes);
  Require(again.ok() && !again->had_more,
          "the copy holds just what its header lists");
  return true;
}

const bool kPlyTarget =
    Add({.name = "ply", .run = ChecksAsPly, .is_text = true});

}  // namespace
}  // namespace kinema::fuzz
