// A binary PLY file for each frame.

#include <memory>

#include "client/export/formats.h"
#include "client/export/soup.h"

namespace kinema::exporting {
namespace {

class PlyWriter : public Writer {
 public:
  explicit PlyWriter(Job& job) : job_(job) {}

  void Add(size_t frame, const Snapshot& snapshot) override {
    job_.WarnOfCamerasAndLights(snapshot.frame);
    Soup soup;
    for (const Piece& piece : job_.Flatten(flattener_, snapshot)) {
      if (soup.Add(piece, job_) && HasTextures(piece.look))
        job_.Warn("textures are left out; glTF, USD and OBJ keep them",
                  piece.node->name());
    }
    File file(job_.staging(), job_.output().Name(frame));
    file.Print(
        "ply\nformat binary_little_endian 1.0\ncomment Kinema, at {:g} "
        "s\nelement vertex {}\n",
        snapshot.frame.time(), soup.size());
    for (const char* name : {"x", "y", "z", "nx", "ny", "nz"})
      file.Print("property float {}\n", name);
    for (const char* name : {"red", "green", "blue", "alpha"})
      file.Print("property uchar {}\n", name);
    file.Print(
        "property float radius\nelement face {}\nproperty list uchar int "
        "vertex_indices\n",
        soup.triangles.size() / 3);
    if (!soup.lines.empty())
      file.Print(
          "element edge {}\nproperty int vertex1\nproperty int vertex2\n",
          soup.lines.size() / 2);
    file.Write("end_header\n");
    for (size_t i = 0; i < soup.size(); ++i) {
      file.Write(
          footage::BytesOf(std::array{soup.positions[i], soup.normals[i]}));
      file.Write(footage::BytesOf(soup.colors[i]));
      file.Write(footage::BytesOf(std::array{soup.radii[i]}));
    }
    for (size_t i = 0; i < soup.triangles.size(); i += 3) {
      file.Write("\3");
      file.Write(footage::BytesOf(std::span(soup.triangles).subspan(i, 3)));
    }
    file.Write(footage::BytesOf(soup.lines));
  }

 private:
  Job& job_;
  footage::Flattener flattener_{{.plane_size = kPlaneSize}};
};

}  // namespace

std::unique_ptr<Writer> OpenPly(Job& job) {
  return std::make_unique<PlyWriter>(job);
}

}  // namespace kinema::exporting
