#include "tests/server/formats/models.h"

#include <algorithm>

#include "absl/strings/str_replace.h"
#include "core/base/status.h"
#include "core/base/utf8.h"
#include "tests/server/formats/soundness.h"
#include "tests/support/files.h"

namespace kinema::formats {

absl::StatusOr<std::string_view> MemoryFiles::Read(
    std::string_view referrer, std::string_view written_as) {
  asked.emplace_back(referrer, written_as);
  if (awaited.contains(written_as)) {
    return absl::FailedPreconditionError("it has not been uploaded");
  }
  const auto file = files.find(written_as);
  if (file == files.end()) return Invalid("there is no such file");
  return std::string_view(file->second);
}

std::string MemoryFiles::NameOf(std::string_view referrer,
                                std::string_view written_as) {
  return (std::filesystem::path(referrer).parent_path() / written_as)
      .lexically_normal()
      .string();
}

MemoryFiles SideFilesIn(const std::filesystem::path& folder) {
  const std::set<std::filesystem::path> suffixes = {".bin", ".jpg", ".mtl",
                                                    ".png"};
  MemoryFiles result;
  for (const auto& entry :
       std::filesystem::recursive_directory_iterator(folder)) {
    if (!suffixes.contains(entry.path().extension())) continue;
    result.files[entry.path().lexically_relative(folder).string()] =
        test::ReadFile(entry.path()).value();
  }
  return result;
}

absl::StatusOr<ModelFile> Read(std::string_view name, std::string_view bytes,
                               MemoryFiles& files,
                               const ModelFileOptions& options) {
  // With nothing after the last byte, so that ASan sees a read past it.
  const std::vector<char> exact(bytes.begin(), bytes.end());
  absl::StatusOr<ModelFile> model =
      ReadModelFile(name, {exact.data(), exact.size()}, options, files);
  if (model.ok()) {
    EXPECT_EQ(FirstUnsoundness(*model), "");
    return model;
  }
  const std::string message(model.status().message());
  EXPECT_TRUE(message.starts_with(std::string(name) + ":")) << message;
  EXPECT_TRUE(IsUtf8(message) && message.size() < 500) << message;
  return model;
}

absl::StatusOr<ModelFile> Read(std::string_view name, std::string_view bytes,
                               const ModelFileOptions& options) {
  MemoryFiles none;
  return Read(name, bytes, none, options);
}

absl::StatusOr<ModelFile> ReadFromDisk(const std::filesystem::path& path) {
  MemoryFiles files = SideFilesIn(path.parent_path());
  return Read(path.filename().string(), test::ReadFile(path).value(), files);
}

testing::AssertionResult Warns(const ModelFile& model,
                               std::initializer_list<std::string_view> parts) {
  for (const std::string& warning : model.warnings) {
    if (Fails(absl::UnknownError(warning), parts)) {
      return testing::AssertionSuccess();
    }
  }
  return testing::AssertionFailure()
         << "the warnings are " << testing::PrintToString(model.warnings);
}

const Mesh& FirstMesh(const ModelFile& model) {
  return *model.rig.parts.at(0).mesh;
}

std::vector<std::string> JointNames(const ModelFile& model) {
  const auto names = model.rig.skeleton.names.all();
  return {names.begin(), names.end()};
}

Vec3 VectorKey(const Channel& channel, size_t key) {
  const std::vector<float>& v = channel.values;
  return {v.at(3 * key), v.at(3 * key + 1), v.at(3 * key + 2)};
}

Quat RotationKey(const Channel& channel, size_t key) {
  const std::vector<float>& v = channel.values;
  return {v.at(4 * key), v.at(4 * key + 1), v.at(4 * key + 2),
          v.at(4 * key + 3)};
}

std::vector<Affine> JointsAtKey(const ModelFile& model, const ClipKeys& clip,
                                size_t key) {
  std::vector<Transform> local = model.rig.skeleton.rest;
  for (const Channel& channel : clip.channels) {
    if (channel.path == Channel::Path::kPosition) {
      local[channel.target].position = VectorKey(channel, key);
    } else if (channel.path == Channel::Path::kRotation) {
      local[channel.target].rotation = RotationKey(channel, key);
    } else if (channel.path == Channel::Path::kScale) {
      local[channel.target].scale = VectorKey(channel, key);
    }
  }
  std::vector<Affine> placed;
  for (const int parent : model.rig.skeleton.parents) {
    const Affine own = ToAffine(local[placed.size()]);
    placed.push_back(parent == kNoJoint ? own : placed[parent] * own);
  }
  return placed;
}

std::string Replaced(std::string_view text, std::string_view from,
                     std::string_view to) {
  std::string result(text);
  EXPECT_GT(
      absl::StrReplaceAll({{std::string(from), std::string(to)}}, &result), 0)
      << "there is no " << from;
  return result;
}

std::map<std::string, std::string> AsPeopleSaveIt(std::string_view ascii) {
  const std::string text(ascii);
  std::string little = "\xff\xfe";
  std::string big = "\xfe\xff";
  for (const char c : Replaced(text, "\n", "\r\n")) {
    little += {c, '\0'};
    big += {'\0', c};
  }
  return {{"CRLF", Replaced(text, "\n", "\r\n")},
          {"CR", Replaced(text, "\n", "\r")},
          {"CR CR LF", Replaced(text, "\n", "\r\r\n")},
          {"byte order mark", "\xef\xbb\xbf" + text},
          {"UTF-16 LE", little},
          {"UTF-16 BE", big},
          {"tabs", Replaced(text, " ", "\t")},
          {"no-break spaces", Replaced(text, " ", "\xc2\xa0")},
          {"Latin-1 no-break spaces", Replaced(text, " ", "\xa0")},
          {"a byte order mark on each line",
           Replaced(text, "\n", "\n\xef\xbb\xbf")},
          {"padded lines", Replaced(text, "\n", "  \n\n \t")},
          {"comments", "# made by hand\n" + Replaced(text, "\n", "\n# so\n")},
          {"no last line end", text.substr(0, text.size() - 1)},
          {"DOS end mark", text + "\x1a"},
          {"NUL padding", text + std::string(9, '\0')},
          {"decimal commas", Replaced(text, ".", ",")}};
}

namespace {

// Abseil's releases differ in how they offer this.
std::string FromHex(const std::string& digits) {
  std::string bytes;
  for (size_t i = 0; i < digits.size(); i += 2)
    bytes += static_cast<char>(std::stoi(digits.substr(i, 2), nullptr, 16));
  return bytes;
}

}  // namespace

std::string Png(uint32_t width, uint32_t height) {
  return FromHex(
      fmt::format("89504e470d0a1a0a"
                  "0000000d49484452{:08x}{:08x}080200000000000000"
                  "00000001494441540000000000"
                  "0000000049454e44ae426082",
                  width, height));
}

std::string Jpeg() { return FromHex("ffd8ffc0000b080002000201011100ffd9"); }

}  // namespace kinema::formats
