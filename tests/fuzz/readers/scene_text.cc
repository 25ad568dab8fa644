#include "server/text/scene_text.h"

#include "tests/fuzz/target.h"

namespace kinema::fuzz {
namespace {

const bool kYaml = Add({"yaml",
                        [](std::string_view bytes) {
                          return text::ReadScene("a.yaml", bytes).ok();
                        },
                        [] { return FilesBelow("examples", ".yaml"); }});

}  // namespace
}  // namespace kinema::fuzz
