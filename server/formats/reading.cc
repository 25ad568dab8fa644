#include "server/formats/reading.h"

#include <algorithm>

#include "server/formats/image.h"
#include "server/formats/words.h"

namespace kinema::formats {
namespace {

constexpr size_t kMebibyte = size_t{1} << 20;
constexpr size_t kLeastAllowance = 64 * kMebibyte;
constexpr size_t kMostAllowance = 2048 * kMebibyte;
// Sparse morph targets make honest files grow by a factor in the tens.
constexpr size_t kAllowancePerByte = 128;
constexpr size_t kMaxSideFiles = 4096;
constexpr size_t kMaxWarnings = 20;

}  // namespace

Reading::Reading(std::string_view name, std::string_view bytes,
                 SideFiles& side_files)
    : name_(name), side_files_(side_files), bytes_read_(bytes.size()) {}

absl::Status Reading::Reserve(size_t count, size_t size) {
  const size_t allowance = std::min(
      kLeastAllowance + kAllowancePerByte * bytes_read_, kMostAllowance);
  if (size > 0 && count > (allowance - reserved_) / size) {
    return TooLarge(
        "the model needs more than {} MiB of memory, the limit for {} bytes of "
        "files",
        allowance / kMebibyte, bytes_read_);
  }
  reserved_ += count * size;
  return absl::OkStatus();
}

absl::StatusOr<std::string_view> Reading::SideFile(
    std::string_view referrer, std::string_view written_as) {
  if (++side_file_requests_ > kMaxSideFiles) {
    return TooLarge("a model may name at most {} files", kMaxSideFiles);
  }
  absl::StatusOr<std::string_view> bytes =
      side_files_.Read(referrer, written_as);
  if (absl::IsFailedPrecondition(bytes.status())) {
    awaited_.Update(bytes.status());
  }
  if (bytes.ok() && side_files_counted_.insert(bytes->data()).second) {
    bytes_read_ += bytes->size();
  }
  return bytes;
}

void Reading::Within(std::string_view written_as,
                     absl::FunctionRef<void()> read) {
  const std::string inner = NameOf(written_as);
  const std::string_view outer = std::exchange(name_, inner);
  // The inner model's images may lie in bytes that last no longer than it does.
  auto images = std::exchange(images_, {});
  read();
  images_ = std::move(images);
  name_ = outer;
}

absl::StatusOr<std::shared_ptr<const EncodedImage>> Reading::Image(
    std::string_view bytes) {
  const auto [entry, is_new] =
      images_.try_emplace({bytes.data(), bytes.size()});
  if (is_new) {
    const absl::Status room = Reserve(bytes.size(), 1);
    entry->second = room.ok() ? ReadImage(bytes) : room;
  }
  return entry->second;
}

void Reading::WarnAt(std::string_view where, std::string_view message) {
  std::string warning = fmt::format("{}: {}", where, message);
  if (std::ranges::find(warnings_, warning) != warnings_.end()) return;
  if (warnings_.size() < kMaxWarnings) {
    warnings_.push_back(std::move(warning));
  } else {
    ++warnings_left_out_;
  }
}

std::vector<std::string> Reading::TakeWarnings() {
  if (warnings_left_out_ > 0) {
    warnings_.push_back(
        fmt::format("{}: and {} more warnings", name_, warnings_left_out_));
  }
  return std::move(warnings_);
}

absl::Status At(std::string_view where, const absl::Status& status) {
  if (status.ok()) return status;
  return {status.code(), fmt::format("{}: {}", where, MessageOf(status))};
}

std::string_view MessageOf(const absl::Status& status) {
  return {status.message().data(), status.message().size()};
}

NameList UniqueNames(const std::vector<WrittenName>& written) {
  std::map<std::string_view, int> uses;
  for (const WrittenName& name : written) ++uses[name.text];
  NameList names;
  for (const auto& [text, index] : written) {
    if (!text.empty() && uses[text] == 1) {
      names.Add(text);
      continue;
    }
    // A made-up name gives way to one that the file spells out.
    const std::string suffix = fmt::format("#{}", index);
    std::string name = text + suffix;
    while (uses.contains(name) || !names.Add(name)) name += suffix;
  }
  return names;
}

Rig RigOfMesh(std::string_view file_name, Mesh mesh) {
  const std::string_view file = WithoutFolders(file_name);
  std::string joint_name = AsUtf8(file.substr(0, file.rfind('.')));
  const auto triangles = static_cast<uint32_t>(mesh.triangles.size());
  return {.skeleton = {.names = UniqueNames({{std::move(joint_name)}}),
                       .parents = {kNoJoint},
                       .rest = {Transform{}},
                       .tips = {std::nullopt}},
          .parts = {{.mesh = std::make_shared<const Mesh>(std::move(mesh)),
                     .runs = {{.count = triangles}}}}};
}

std::string_view WithoutFolders(std::string_view path) {
  return path.substr(path.find_last_of("/\\") + 1);
}

}  // namespace kinema::formats
