#include "client/import/convert.h"

#include <utility>

#include "client/import/clips.h"
#include "client/import/glb.h"
#include "client/import/images.h"
#include "client/import/materials.h"
#include "client/import/meshes.h"
#include "client/import/source.h"
#include "client/import/takes.h"
#include "client/import/tree.h"
#include "fmt/core.h"

namespace kinema::importing {

absl::StatusOr<Converted> Convert(const std::filesystem::path& path) {
  const absl::StatusOr<Source> source = ReadSource(path);
  if (!source.ok()) return source.status();
  const std::vector<Take> takes = TakesOf(*source);
  const Tree tree(*source, takes);
  if (tree.joints().empty()) {
    return absl::InvalidArgumentError("it has no meshes and no joints");
  }

  Glb glb;
  if (source->collada.clip_count > 1) {
    glb.Warn(fmt::format("its {} animation clips are not kept apart",
                         source->collada.clip_count));
  }
  if (source->collada.has_morphs) {
    glb.Warn("its blend shapes are left out; those of an FBX file are kept");
  }
  if (source->has_unlisted_data) {
    glb.Warn("it holds more than its header counts, and the rest is left out");
  }
  if (source->axes.b1 > 0.5F) glb.NoteUpAxis("x");
  if (source->axes.b3 > 0.5F) glb.NoteUpAxis("z");
  tree.Write(glb);
  Images images(*source, glb);
  Materials materials(*source, images, glb);
  const absl::StatusOr<Morphs> morphs =
      WriteMeshes(*source, tree, materials, glb);
  if (!morphs.ok()) return morphs.status();
  WriteClips(takes, tree, *morphs, glb);

  absl::StatusOr<std::string> bytes = glb.Finish();
  if (!bytes.ok()) return bytes.status();
  return Converted{*std::move(bytes), glb.warnings(), images.sought()};
}

}  // namespace kinema::importing
