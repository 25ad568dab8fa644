// However a file is damaged, it gives a sound model or an error that names it,
// which Read checks. KINEMA_MUTATIONS sets how many mutants each file gets.

#include <algorithm>
#include <array>
#include <cstdlib>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "core/base/random.h"
#include "nlohmann/json.hpp"
#include "tests/server/formats/gltf_builder.h"
#include "tests/server/formats/models.h"
#include "tests/support/files.h"

namespace kinema::formats {
namespace {

using Json = nlohmann::json;
using Reader = std::function<absl::StatusOr<ModelFile>(const std::string&)>;

constexpr const char* kBvh = R"(HIERARCHY
ROOT a {
 OFFSET 0 1 0
 CHANNELS 6 Xposition Yposition Zposition Zrotation Xrotation Yrotation
 JOINT b {
  OFFSET 3e38 0 0
  CHANNELS 3 Xposition Yrotation Zscale
  End Site { OFFSET 0 1 0 }
 }
}
MOTION
Frames: 3
Frame Time: 0.04
0 1 2 3 4 5 0 7 8
-1.5 1e-3 2 30 40 50 0.5 70 1
0 1 2 3 4 5 0 7 8
)";

constexpr const char* kObj = R"(mtllib a.mtl
v 0 0 0 1 0 0
v 2 1 0
v 4 0 0
v 2 3 0
v 0 3 1
vt 0 0
vt 1 1
vn 0 0 1
usemtl m
f 1/1/1 2/2/1 3/1/1 \
  4/2/1 5/1/1
usemtl n
f -1 -2 -3 -4
f 1//1 2//1 3//1
)";

constexpr const char* kMtl = R"(newmtl m
Kd 1 0.5 0
Ns 30
d 0.5
map_Kd -s 2 2 -o 1 1 -clamp on a.png
newmtl n
Pr 0.5
norm -bm 2 a.png
)";

constexpr const char* kGltfMembers = R"(
  "scene": 0, "scenes": [{"nodes": [0, 1]}],
  "extensionsRequired": ["KHR_texture_transform"],
  "nodes": [{"name": "a", "mesh": 0, "skin": 0, "weights": [1]},
    {"children": [2], "matrix": [0, 2, 0, 0, -1, 0, 0, 0, 0, 0, 1, 0, 1, 2, 3, 1]},
    {"translation": [1, 0, 0], "rotation": [0, 0, 0, 1], "scale": [1, 1, 1]}],
  "skins": [{"joints": [1, 2], "inverseBindMatrices": 4}],
  "meshes": [{"weights": [0], "extras": {"targetNames": ["up"]}, "primitives": [
    {"attributes": {"POSITION": 0, "NORMAL": 0, "COLOR_0": 3, "JOINTS_0": 2,
                    "WEIGHTS_0": 3},
     "indices": 1, "mode": 5, "material": 0, "targets": [{"POSITION": 6}]}]}],
  "animations": [{"name": "go",
    "samplers": [{"input": 5, "output": 3}, {"input": 5, "output": 5},
                 {"input": 5, "output": 6, "interpolation": "STEP"}],
    "channels": [{"sampler": 0, "target": {"node": 2, "path": "rotation"}},
                 {"sampler": 1, "target": {"node": 0, "path": "weights"}},
                 {"sampler": 2, "target": {"node": 2, "path": "scale"}}]}],
  "materials": [{"emissiveFactor": [1, 1, 1], "alphaCutoff": 0.5,
    "normalTexture": {"index": 0, "scale": 1, "texCoord": 0, "extensions":
      {"KHR_texture_transform": {"scale": [1, 1], "rotation": 1}}},
    "extensions": {"KHR_materials_pbrSpecularGlossiness":
      {"diffuseFactor": [1, 1, 1, 1], "diffuseTexture": {"index": 1},
       "glossinessFactor": 1}}}],
  "textures": [{"source": 0, "sampler": 0}, {"source": 1}],
  "samplers": [{"wrapS": 33071}],
  "images": [{"bufferView": 6}, {"uri": "a.png"}])";

GltfBuilder GltfData() {
  return GltfBuilder()
      .Corners()
      .Add("SCALAR", kUint16, {0, 1, 2})
      .Add("VEC4", kUint8, {0, 1, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0})
      .Floats("VEC4", {0.5, 0.5, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0})
      .Floats("MAT4", std::vector<double>(32, 1))
      .Floats("SCALAR", {0, 1, 2})
      .View(Jpeg(), R"(, "byteStride": 4)")
      .Accessor(R"("type": "VEC3", "componentType": 5126, "count": 3,
          "sparse": {"count": 2, "values": {"bufferView": 0, "byteOffset": 12},
            "indices": {"bufferView": 1, "byteOffset": 2, "componentType": 5123}})");
}

MemoryFiles SideFilesOfSamples() {
  MemoryFiles side;
  side.files = {
      {"a.mtl", kMtl}, {"a.png", Png()}, {"a.bin", GltfData().buffer()}};
  return side;
}

Reader As(const std::string& name, const MemoryFiles& side) {
  return [=](const std::string& bytes) {
    MemoryFiles files = side;
    return Read(name, bytes, files);
  };
}

// Reads `bytes` as the side file `side_name` of a sample.
Reader Beside(const std::string& name, const std::string& text,
              const std::string& side_name) {
  return [=, side = SideFilesOfSamples()](const std::string& bytes) {
    MemoryFiles files = side;
    files.files[side_name] = bytes;
    return Read(name, text, files);
  };
}

struct Sample {
  std::string name;
  std::string bytes;
  Reader read;
};

// One marker through two frames at 60 Hz, as Intel integers.
std::string SmallC3d() {
  using std::string_view_literals::operator""sv;
  std::string bytes(
      "\2\x50\1\0\0\0\1\0\2\0\0\0\0\0\x80\x3F\3\0\0\0\0\0\x70\x42"sv);
  bytes.resize(512);
  bytes +=
      "\1\x50\1\x54\5\xFFPOINT\3\0\0\5\1UNITS\x08\0\xFF\1\2mm\0\6\1LABELS\0\0\xFF\2\3\1toe\0"sv;
  bytes.resize(1024);
  return bytes.append("\1\0\2\0\3\0\0\0\4\0\5\0\6\0\0\0"sv);
}

std::vector<Sample> Samples() {
  const MemoryFiles side = SideFilesOfSamples();
  const std::string gltf = GltfData().Json(kGltfMembers, "a.bin");
  return {{"bvh", kBvh, As("a.bvh", side)},
          {"utf16", AsPeopleSaveIt(kBvh).at("UTF-16 LE"), As("a.bvh", side)},
          {"obj", kObj, As("a.obj", side)},
          {"trc",
           "PathFileType\nDataRate\tUnits\n60\tmm\nFrame#"
           "\tTime\ta\t\t\tb\n1\t0\t1\t2\t3\t\t\t\n2\t0.02\t1\t2\t4\t5\t6\t7\n",
           As("a.trc", side)},
          {"c3d", SmallC3d(), As("a.c3d", side)},
          {"mtl", kMtl, Beside("a.obj", kObj, "a.mtl")},
          {"png", Png(), Beside("a.obj", kObj, "a.png")},
          {"jpeg", Jpeg(), Beside("a.obj", kObj, "a.png")},
          {"glb", GltfData().Glb(kGltfMembers), As("a.glb", side)},
          {"bin", GltfData().buffer(), Beside("a.gltf", gltf, "a.bin")}};
}

int MutantsPerFile() {
  const char* const count = std::getenv("KINEMA_MUTATIONS");
  return count == nullptr ? 400 : std::stoi(count);
}

void Mutate(Random& random, std::string& bytes) {
  constexpr auto kWords = std::to_array<std::string_view>({"0",
                                                           "-1",
                                                           "1",
                                                           "2",
                                                           "9",
                                                           "65536",
                                                           "2147483647",
                                                           "-2147483648",
                                                           "3e38",
                                                           "-3e38",
                                                           "1e-45",
                                                           "nan",
                                                           "{",
                                                           "}",
                                                           "\n",
                                                           " ",
                                                           "\\",
                                                           "/",
                                                           "#",
                                                           "\xff\xff\xff\x7f",
                                                           "\xff\xff\x7f\x7f",
                                                           "\xff\xff\x7f\xff"});
  const auto below = [&](size_t limit) {
    return random.Bits() % std::max<size_t>(limit, 1);
  };
  const size_t at = below(bytes.size());
  const std::string_view word = kWords[below(kWords.size())];
  const size_t digits = bytes.find_first_of("0123456789", at);
  switch (below(6)) {
    case 0:
      bytes.replace(at, 1, 1, static_cast<char>(random.Bits()));
      break;
    case 1:
      bytes.erase(at, 1 + below(16));
      break;
    case 2:
      bytes.insert(at, bytes.substr(below(bytes.size()), below(64)));
      break;
    case 3:
      bytes.replace(at / 4 * 4, word.size(), word);
      break;
    case 4:
      // The length stays, so that a container's sizes still hold.
      if (digits < bytes.size())
        bytes[digits] = static_cast<char>('0' + below(10));
      break;
    default:
      if (digits < bytes.size()) bytes.replace(digits, 1, word);
  }
}

// Returns how many of the mutants load.
int ReadMutants(const Sample& sample, int count) {
  int loaded = 0;
  for (int i = 0; i < count && !testing::Test::HasFailure(); ++i) {
    SCOPED_TRACE(sample.name + " mutant " + std::to_string(i));
    Random random(sample.bytes.size(), 0, 0, i);
    std::string bytes = sample.bytes;
    for (int edit = 0; edit <= i % 4; ++edit) Mutate(random, bytes);
    if (sample.read(bytes).ok()) ++loaded;
  }
  return loaded;
}

// The JSON pointers of all that `document` holds.
std::vector<Json::json_pointer> AllPlaces(const Json& document) {
  std::vector<Json::json_pointer> places = {Json::json_pointer()};
  for (size_t i = 0; i < places.size(); ++i) {
    const Json& value = document[places[i]];
    if (!value.is_structured()) continue;
    for (const auto& item : value.items())
      places.push_back(places[i] / item.key());
  }
  places.erase(places.begin());
  return places;
}

TEST(Damage, TheSamplesLoadCleanlyBeforeIt) {
  for (const Sample& sample : Samples()) {
    EXPECT_THAT(Must(sample.read(sample.bytes)).warnings, IsEmpty())
        << sample.name;
  }
}

TEST(Damage, ByCuttingAtEveryByte) {
  for (const Sample& sample : Samples()) {
    for (size_t size = 0; size < sample.bytes.size(); ++size) {
      SCOPED_TRACE(sample.name + " cut to " + std::to_string(size));
      const bool loads = sample.read(sample.bytes.substr(0, size)).ok();
      const bool states_its_size = sample.name == "glb" || sample.name == "bin";
      ASSERT_FALSE(loads && states_its_size);
    }
  }
}

TEST(Damage, ToRandomBytes) {
  for (const Sample& sample : Samples()) {
    EXPECT_GT(ReadMutants(sample, MutantsPerFile()), 0) << sample.name;
  }
}

// Damage to bytes seldom leaves valid JSON, so this goes further in.
TEST(Damage, ToEachFieldOfAGltf) {
  const Json document = Json::parse(GltfData().Json(kGltfMembers, "a.bin"));
  const Json values = Json::parse(
      R"([null, 0, 1, 2, 3, 6, -1, 0.5, 5120, 2147483647, 3e38, "VEC2", [], {}])");
  const std::vector<Json::json_pointer> places = AllPlaces(document);
  const Reader read = As("a.gltf", SideFilesOfSamples());
  // Each place in turn, and from the second round on some others with it.
  const size_t count = places.size() + MutantsPerFile();
  int loaded = 0;
  for (size_t i = 0; i < count && !HasFailure(); ++i) {
    SCOPED_TRACE(i);
    Random random(0, 0, 0, i);
    Json mutant = document;
    const size_t round = i / places.size();
    Json::json_pointer place = places[i % places.size()];
    for (size_t edit = 0; edit <= round % 3; ++edit) {
      if (mutant.contains(place))
        mutant[place] = values[random.Bits() % values.size()];
      place = places[random.Bits() % places.size()];
    }
    if (read(mutant.dump()).ok()) ++loaded;
  }
  EXPECT_GT(loaded, 0);
}

TEST(Damage, ToTheSmallReferenceFiles) {
  KINEMA_REFERENCE_FOLDER_OR_SKIP(folder);
  constexpr size_t kMostBytes = 60'000;
  int loaded = 0;
  for (const auto& entry :
       std::filesystem::recursive_directory_iterator(folder / "data")) {
    const std::filesystem::path& path = entry.path();
    const std::string suffix = path.extension().string();
    const bool is_model =
        suffix.starts_with(".gl") || suffix == ".bvh" || suffix == ".obj";
    if (!is_model || entry.file_size() > kMostBytes) continue;
    const std::string name = path.filename().string();
    loaded += ReadMutants({name, test::ReadFile(path).value(),
                           As(name, SideFilesIn(path.parent_path()))},
                          MutantsPerFile() / 20);
  }
  EXPECT_GT(loaded, 0);
}

}  // namespace
}  // namespace kinema::formats
