// What goes over a COLLADA file before Assimp, which has a process of its own.

#include <string>
#include <string_view>

#include "client/import/collada_text.h"
#include "tests/fuzz/target.h"

namespace kinema::fuzz {
namespace {

bool TidiesAsCollada(std::string_view bytes) {
  std::string text(bytes);
  const importing::ColladaNotes notes = importing::TidyCollada(text);
  Require(notes.faulty_line == 0 || text == bytes, "faulty XML is left alone");
  return notes.faulty_line == 0 && !notes.names.empty();
}

const bool kColladaTarget =
    Add({.name = "collada", .run = TidiesAsCollada, .is_text = true});

}  // namespace
}  // namespace kinema::fuzz
