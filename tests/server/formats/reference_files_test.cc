// Files from real exporters. The rig's tests check the poses that they give.

#include <filesystem>
#include <map>
#include <string>

#include "tests/server/formats/models.h"
#include "tests/support/files.h"

namespace kinema::formats {
namespace {

TEST(ReferenceFiles, AllLoad) {
  KINEMA_REFERENCE_FOLDER_OR_SKIP(folder);
  std::map<std::string, int> loaded = {
      {".bvh", 0}, {".glb", 0}, {".gltf", 0}, {".obj", 0}};
  for (const auto& entry :
       std::filesystem::recursive_directory_iterator(folder / "data")) {
    const auto count = loaded.find(entry.path().extension().string());
    if (count == loaded.end()) continue;
    SCOPED_TRACE(entry.path().string());
    const absl::StatusOr<ModelFile> model = ReadFromDisk(entry.path());
    ASSERT_TRUE(model.ok()) << model.status();
    EXPECT_FALSE(Warns(*model, {"textures["}));
    ++count->second;
  }
  for (const auto& [suffix, count] : loaded) EXPECT_GT(count, 0) << suffix;
}

TEST(ReferenceFiles, SolidsStayClosed) {
  KINEMA_REFERENCE_FOLDER_OR_SKIP(folder);
  struct Solid {
    const char* file;
    size_t vertices;
    size_t handles;
  };
  for (const auto [file, vertices, handles] :
       {Solid{"concave_box.obj", 169, 0},
        Solid{"spot_control_mesh.obj", 188, 0},
        Solid{"spot_quadrangulated.obj", 2930, 0},
        Solid{"spot_triangulated.obj", 2930, 0}, Solid{"torus.obj", 400, 1}}) {
    const Mesh mesh = FirstMesh(Must(ReadFromDisk(folder / "data/obj" / file)));
    EXPECT_EQ(mesh.positions.size(), vertices) << file;
    // Euler's formula.
    EXPECT_EQ(mesh.triangles.size(), 2 * vertices - 4 + 4 * handles) << file;
    EXPECT_TRUE(IsClosed(mesh)) << file;
  }
}

}  // namespace
}  // namespace kinema::formats
