// An OBJ file for each frame, and one material file for them all.

#include <map>
#include <memory>
#include <string>

#include "client/export/formats.h"
#include "client/export/soup.h"

namespace kinema::exporting {
namespace {

class ObjWriter : public Writer {
 public:
  explicit ObjWriter(Job& job)
      : job_(job), library_name_(OneWord(job.output().stem()) + ".mtl") {}

  void Add(size_t frame, const Snapshot& snapshot) override {
    job_.WarnOfCamerasAndLights(snapshot.frame);
    File file(job_.staging(), job_.output().Name(frame));
    file.Print("# Kinema, at {:g} s\nmtllib {}\n", snapshot.frame.time(),
               library_name_);
    Counts before;
    const v1::NodeFrame* node = nullptr;
    for (const Piece& piece : job_.Flatten(flattener_, snapshot)) {
      Soup soup;
      if (!soup.Add(piece, job_)) continue;
      if (std::exchange(node, piece.node) != piece.node)
        file.Print("o {}\n", OneWord(node->name()));
      file.Print("usemtl {}\n", MaterialOf(snapshot, piece));
      if (piece.form != Form::kSurface)
        job_.Warn(
            "the radii of points and curves are left out; USD, VTK and PLY "
            "keep them",
            node->name());
      WritePiece(piece, soup, before, file);
    }
  }

  void Finish() override { job_.staging().Write(library_name_, library_); }

 private:
  struct Counts {
    size_t positions = 0, uvs = 0, normals = 0;
  };

  static void WritePiece(const Piece& piece, const Soup& soup, Counts& before,
                         File& file) {
    const bool colored = piece.has_vertex_colors() ||
                         !piece.drawable().instances().colors().empty();
    for (size_t i = 0; i < soup.size(); ++i) {
      const Vec3 at = soup.positions[i];
      file.Print("v {} {} {}", at.x, at.y, at.z);
      for (size_t k = 0; colored && k < 3; ++k)
        file.Print(" {:.4g}", soup.colors[i][k] / 255.0);
      file.Write("\n");
    }
    const bool is_surface = piece.form == Form::kSurface;
    const std::vector<Vec2> uvs =
        is_surface ? UvsFor(piece.look.color_texture(), *piece.mesh)
                   : std::vector<Vec2>();
    for (const Vec2 uv : uvs) file.Print("vt {} {}\n", uv.x, 1 - uv.y);
    const size_t normals =
        is_surface && !piece.vertices().normals.empty() ? soup.size() : 0;
    for (const Vec3 normal : std::span(soup.normals).first(normals))
      file.Print("vn {:.5f} {:.5f} {:.5f}\n", normal.x, normal.y, normal.z);
    for (size_t i = 0; i < soup.triangles.size(); ++i) {
      const size_t vertex = soup.triangles[i];
      file.Print("{} {}", i % 3 == 0 ? "f" : "", before.positions + vertex + 1);
      if (!uvs.empty()) file.Print("/{}", before.uvs + vertex % uvs.size() + 1);
      if (normals > 0)
        file.Print("{}/{}", uvs.empty() ? "/" : "",
                   before.normals + vertex + 1);
      if (i % 3 == 2) file.Write("\n");
    }
    for (size_t i = 0; i < soup.lines.size(); i += 2)
      file.Print("l {} {}\n", before.positions + soup.lines[i] + 1,
                 before.positions + soup.lines[i + 1] + 1);
    for (const uint32_t point : soup.points)
      file.Print("p {}\n", before.positions + point + 1);
    before = {before.positions + soup.size(), before.uvs + uvs.size(),
              before.normals + normals};
  }

  const std::string& MaterialOf(const Snapshot& snapshot, const Piece& piece) {
    const v1::Appearance& look = piece.look;
    const Vec4 glow = footage::LinearColor(look.emissive());
    std::string text = fmt::format(
        "Kd {:.4f} {:.4f} {:.4f}\nKe {:.4f} {:.4f} {:.4f}\nd {:.4f}\nNs "
        "{:.1f}\nPr {:.3f}\nPm {:.3f}\n",
        piece.color.r, piece.color.g, piece.color.b, glow.r, glow.g, glow.b,
        piece.color.a, 1000 * (1 - look.roughness()) * (1 - look.roughness()),
        look.roughness(), look.metallic());
    if (look.refractive_index() > 0)
      text += fmt::format("Ni {}\n", look.refractive_index());
    if (look.has_color_texture())
      text +=
          fmt::format("map_Kd {}\n",
                      job_.TextureFile(snapshot, look.color_texture().image()));
    v1::Appearance others = look;
    others.clear_color_texture();
    if (HasTextures(others))
      job_.Warn("only the colour's texture is kept; glTF and USD keep all",
                piece.node->name());
    std::string& name = materials_[text];
    if (name.empty()) {
      name = names_.Take(piece.node->name());
      library_ += fmt::format("newmtl {}\n{}\n", name, text);
    }
    return name;
  }

  Job& job_;
  footage::Flattener flattener_{{.plane_size = kPlaneSize}};
  std::string library_name_, library_;
  std::map<std::string, std::string> materials_;
  Identifiers names_;
};

}  // namespace

std::unique_ptr<Writer> OpenObj(Job& job) {
  return std::make_unique<ObjWriter>(job);
}

}  // namespace kinema::exporting
