// A file's animations, gathered and named as its author meant them.

#ifndef KINEMA_CLIENT_IMPORT_TAKES_H_
#define KINEMA_CLIENT_IMPORT_TAKES_H_

#include <map>
#include <string>
#include <vector>

#include "assimp/anim.h"
#include "client/import/source.h"

namespace kinema::importing {

struct Take {
  std::string name;
  double ticks_per_second = 1;
  // Both by the name of the node in Assimp's scene.
  std::map<std::string, const aiNodeAnim*> nodes;
  std::map<std::string, const aiMeshMorphAnim*> morphs;
};

std::vector<Take> TakesOf(const Source& source);

}  // namespace kinema::importing

#endif  // KINEMA_CLIENT_IMPORT_TAKES_H_
