// Goes over a COLLADA file before Assimp does, for what Assimp leaves out or
// trips on.

#ifndef KINEMA_CLIENT_IMPORT_COLLADA_TEXT_H_
#define KINEMA_CLIENT_IMPORT_COLLADA_TEXT_H_

#include <cstddef>
#include <map>
#include <string>

namespace kinema::importing {

struct ColladaNotes {
  // Of nodes, by id. Assimp can go by names in place of ids, but
  // then mixes up whatever shares a name or has none.
  std::map<std::string, std::string> names;
  size_t clip_count = 0;
  bool has_morphs = false;
  // Where its XML goes wrong, or 0.
  int faulty_line = 0;
};

// Takes out the space around numbers, the list of clips and the morphs, all of
// which Assimp 5.2 misreads. Faulty XML is left as it is.
ColladaNotes TidyCollada(std::string& text);

}  // namespace kinema::importing

#endif  // KINEMA_CLIENT_IMPORT_COLLADA_TEXT_H_
