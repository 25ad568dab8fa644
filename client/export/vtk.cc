// VTK's XML files, and its legacy ones.

#include <bit>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include "absl/strings/str_replace.h"
#include "client/export/formats.h"
#include "client/export/soup.h"

namespace kinema::exporting {
namespace {

using footage::BytesOf;

std::string Xml(const std::string& text) {
  return absl::StrReplaceAll(
      text, {{"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}, {"\"", "&quot;"}});
}

std::string VtkHeader(const char* type) {
  return fmt::format(
      "<?xml version=\"1.0\"?>\n<VTKFile type=\"{}\" version=\"1.0\" "
      "byte_order=\"LittleEndian\" header_type=\"UInt64\">\n",
      type);
}

// The raw arrays that end a file. They must outlive it.
class Appendix {
 public:
  // Gives the tag that points to the array.
  std::string Add(const char* type, const char* name, int components,
                  std::string_view bytes) {
    arrays_.push_back(bytes);
    return fmt::format(
        "<DataArray type=\"{}\" Name=\"{}\" NumberOfComponents=\"{}\" "
        "format=\"appended\" offset=\"{}\"/>\n",
        type, name, components,
        std::exchange(size_, size_ + sizeof(uint64_t) + bytes.size()));
  }

  void End(File& file) const {
    file.Write("<AppendedData encoding=\"raw\">\n_");
    for (const std::string_view bytes : arrays_) {
      file.Write(BytesOf(std::array<uint64_t, 1>{bytes.size()}));
      file.Write(bytes);
    }
    file.Write("\n</AppendedData>\n</VTKFile>\n");
  }

 private:
  std::vector<std::string_view> arrays_;
  size_t size_ = 0;
};

void WritePolyData(const Soup& soup, File& file) {
  Appendix data;
  file.Print(
      "{}<PolyData>\n<Piece NumberOfPoints=\"{}\" NumberOfVerts=\"{}\" "
      "NumberOfLines=\"{}\" NumberOfPolys=\"{}\">\n",
      VtkHeader("PolyData"), soup.size(), soup.points.size(),
      soup.lines.size() / 2, soup.triangles.size() / 3);
  file.Print("<Points>\n{}</Points>\n",
             data.Add("Float32", "position", 3, BytesOf(soup.positions)));
  const bool has_normals =
      std::ranges::find(soup.normals, Vec3(0)) == soup.normals.end();
  file.Print("<PointData{}>\n", has_normals ? " Normals=\"normal\"" : "");
  if (has_normals)
    file.Write(data.Add("Float32", "normal", 3, BytesOf(soup.normals)));
  file.Write(data.Add("UInt8", "color", 4, BytesOf(soup.colors)));
  file.Write(data.Add("Float32", "radius", 1, BytesOf(soup.radii)));
  file.Write(data.Add("UInt32", "id", 1, BytesOf(soup.ids)));
  file.Write(data.Add("UInt32", "node", 1, BytesOf(soup.nodes)));
  file.Write("</PointData>\n");
  const std::array<const char*, 3> tags = {"Verts", "Lines", "Polys"};
  const std::array cells = {&soup.points, &soup.lines, &soup.triangles};
  std::array<std::vector<uint32_t>, 3> ends;
  for (uint32_t kind = 0; kind < tags.size(); ++kind) {
    for (uint32_t end = kind + 1; end <= cells[kind]->size(); end += kind + 1)
      ends[kind].push_back(end);
    file.Print("<{}>\n{}", tags[kind],
               data.Add("Int32", "connectivity", 1, BytesOf(*cells[kind])));
    file.Print("{}</{}>\n",
               data.Add("Int32", "offsets", 1, BytesOf(ends[kind])),
               tags[kind]);
  }
  file.Write("</Piece>\n</PolyData>\n");
  data.End(file);
}

// A point at the centre of each cell.
void WriteImageData(const v1::VolumeDrawable& volume, const Matrix& placement,
                    File& file) {
  const glm::uvec3 cells(volume.resolution(0), volume.resolution(1),
                         volume.resolution(2));
  const Vec3 size = footage::Vec3At(volume.size()), cell = size / Vec3(cells);
  const Vec3 origin = footage::Point(placement, (cell - size) / 2.0F);
  const Pose pose = Pose::Of(placement);
  const Vec3 spacing = cell * abs(pose.scale);
  std::string axes;
  for (int i = 0; i < 9; ++i)
    axes += fmt::format("{}{}", i == 0 ? "" : " ",
                        footage::Unit(placement[i % 3])[i / 3]);
  const std::string extent =
      fmt::format("0 {} 0 {} 0 {}", cells.x - 1, cells.y - 1, cells.z - 1);
  file.Print(
      "{}<ImageData WholeExtent=\"{}\" Origin=\"{} {} {}\" Spacing=\"{} {} "
      "{}\" Direction=\"{}\">\n<Piece Extent=\"{}\">\n<PointData "
      "Scalars=\"{}\">\n",
      VtkHeader("ImageData"), extent, origin.x, origin.y, origin.z, spacing.x,
      spacing.y, spacing.z, axes, extent,
      volume.density().empty() ? "distance" : "density");
  std::vector<Vec3> velocities = footage::Unpacked<Vec3>(volume.velocities());
  for (Vec3& velocity : velocities) velocity = pose.rotation * velocity;
  Appendix data;
  for (const auto& [name, values] : {std::pair{"density", &volume.density()},
                                     {"heat", &volume.heat()},
                                     {"distance", &volume.distances()}}) {
    if (!values->empty())
      file.Write(data.Add("Float32", name, 1,
                          BytesOf(std::span(values->data(), values->size()))));
  }
  if (!velocities.empty())
    file.Write(data.Add("Float32", "velocity", 3, BytesOf(velocities)));
  file.Write("</PointData>\n</Piece>\n</ImageData>\n");
  data.End(file);
}

// Of 4-byte numbers, which a legacy file has with the high byte first.
void WriteSwapped(std::string_view numbers, File& file) {
  std::string bytes(numbers);
  for (auto word = bytes.begin(); word != bytes.end(); word += 4)
    std::reverse(word, word + 4);
  file.Write(bytes + "\n");
}

void WriteLegacy(const Soup& soup, File& file) {
  file.Print(
      "# vtk DataFile Version 3.0\nKinema\nBINARY\nDATASET POLYDATA\nPOINTS {} "
      "float\n",
      soup.size());
  WriteSwapped(BytesOf(soup.positions), file);
  uint32_t corners = 0;
  for (const auto& [tag, indices] : {std::pair{"VERTICES", &soup.points},
                                     {"LINES", &soup.lines},
                                     {"POLYGONS", &soup.triangles}}) {
    ++corners;
    std::vector<uint32_t> cells;
    for (size_t i = 0; i < indices->size(); ++i) {
      if (i % corners == 0) cells.push_back(corners);
      cells.push_back((*indices)[i]);
    }
    if (cells.empty()) continue;
    file.Print("{} {} {}\n", tag, indices->size() / corners, cells.size());
    WriteSwapped(BytesOf(cells), file);
  }
  file.Print(
      "POINT_DATA {}\nCOLOR_SCALARS color 4\n{}\nFIELD values 3\nradius 1 {} "
      "float\n",
      soup.size(), BytesOf(soup.colors), soup.size());
  WriteSwapped(BytesOf(soup.radii), file);
  for (const auto& [name, values] :
       {std::pair{"id", &soup.ids}, {"node", &soup.nodes}}) {
    file.Print("{} 1 {} unsigned_int\n", name, soup.size());
    WriteSwapped(BytesOf(*values), file);
  }
}

void AddToSoup(const Piece& piece, Soup& soup, Job& job) {
  if (soup.Add(piece, job) && HasTextures(piece.look))
    job.Warn("textures are left out; glTF, USD and OBJ keep them",
             piece.node->name());
}

class VtkStills : public Writer {
 public:
  explicit VtkStills(Job& job) : job_(job) {}

  void Add(size_t frame, const Snapshot& snapshot) override {
    job_.WarnOfCamerasAndLights(snapshot.frame);
    Soup soup;
    for (const Piece& piece : job_.Flatten(flattener_, snapshot))
      AddToSoup(piece, soup, job_);
    File file(job_.staging(), job_.output().Name(frame));
    (job_.output().suffix() == ".vtk" ? WriteLegacy : WritePolyData)(soup,
                                                                     file);
  }

 private:
  Job& job_;
  footage::Flattener flattener_{{.plane_size = kPlaneSize}};
};

// A collection of frames, each of which has a block for each node.
class VtkSeries : public Writer {
 public:
  explicit VtkSeries(Job& job)
      : job_(job), collection_(job.staging(), job.output().Name()) {
    collection_.Write(VtkHeader("Collection") + "<Collection>\n");
  }

  void Add(size_t frame, const Snapshot& snapshot) override {
    job_.WarnOfCamerasAndLights(snapshot.frame);
    const std::filesystem::path folder = job_.output().stem() + "_frames";
    const std::filesystem::path path = folder / fmt::format("{:04}.vtm", frame);
    collection_.Print("<DataSet timestep=\"{}\" file=\"{}\"/>\n",
                      snapshot.frame.time(), Xml(path));
    File blocks(job_.staging(), path);
    blocks.Write(VtkHeader("vtkMultiBlockDataSet") +
                 "<vtkMultiBlockDataSet>\n");
    Identifiers names;
    size_t count = 0;
    const auto add_block = [&](const std::string& node, const char* suffix) {
      const std::string name =
          fmt::format("{}_{:04}.{}", names.Take(node), frame, suffix);
      blocks.Print("<DataSet index=\"{}\" name=\"{}\" file=\"{}\"/>\n", count++,
                   Xml(node), name);
      return folder / name;
    };
    const std::vector<Piece> pieces = job_.Flatten(flattener_, snapshot);
    auto piece = pieces.begin();
    // A node with nothing to show keeps its block, so that the others keep
    // their numbers.
    for (const v1::NodeFrame& node : snapshot.frame.nodes()) {
      Soup soup;
      bool is_volume = false;
      for (; piece != pieces.end() && piece->node == &node; ++piece) {
        if (piece->form != Form::kVolume) {
          AddToSoup(*piece, soup, job_);
          continue;
        }
        is_volume = true;
        for (const footage::Placement& placement : piece->placements) {
          File file(job_.staging(), add_block(node.name(), "vti"));
          WriteImageData(piece->drawable().volume(), placement.matrix, file);
        }
      }
      if (soup.size() > 0) {
        File file(job_.staging(), add_block(node.name(), "vtp"));
        WritePolyData(soup, file);
      } else if (!is_volume) {
        blocks.Print("<DataSet index=\"{}\" name=\"{}\"/>\n", count++,
                     Xml(node.name()));
      }
    }
    blocks.Write("</vtkMultiBlockDataSet>\n</VTKFile>\n");
  }

  void Finish() override { collection_.Write("</Collection>\n</VTKFile>\n"); }

 private:
  Job& job_;
  File collection_;
  footage::Flattener flattener_{{.plane_size = kPlaneSize}};
};

}  // namespace

std::unique_ptr<Writer> OpenVtkSeries(Job& job) {
  return std::make_unique<VtkSeries>(job);
}
std::unique_ptr<Writer> OpenVtkStills(Job& job) {
  return std::make_unique<VtkStills>(job);
}

}  // namespace kinema::exporting
