#include "server/history/archive.h"

#include <algorithm>
#include <cstring>
#include <map>
#include <utility>

#include "core/base/status.h"
#include "proto/wire/compression.h"

namespace kinema::history {
namespace {

constexpr std::string_view kArchiveMagic = "KINEMA SESSION\n";
constexpr uint32_t kArchiveVersion = 1;
constexpr char kBlobRecord = 'B';
constexpr char kManifestRecord = 'M';
constexpr size_t kHashDigits = 64;

template <typename T>
std::string AsBytes(T number) {
  return {reinterpret_cast<const char*>(&number), sizeof(T)};
}

template <typename T>
T NumberAt(std::string_view bytes, size_t offset) {
  T number;
  std::memcpy(&number, &bytes[offset], sizeof(T));
  return number;
}

absl::Cord Record(char kind, const std::string& sha256,
                  const store::Bytes& bytes) {
  absl::Cord record(kind + AsBytes<uint64_t>(bytes->size()) + sha256);
  record.Append(absl::MakeCordFromExternal(*bytes, [bytes] {}));
  return record;
}

absl::Status Damaged(std::string_view how) {
  return Invalid("the saved session is damaged: {}", how);
}

// The next record, whose bytes are null if they do not match their hash.
absl::StatusOr<std::pair<char, Blob>> TakeRecord(std::string_view& file) {
  constexpr size_t kHeader = 1 + sizeof(uint64_t) + kHashDigits;
  if (file.size() < kHeader ||
      NumberAt<uint64_t>(file, 1) > file.size() - kHeader)
    return Damaged("it is cut short");
  Blob blob =
      MakeBlob(std::string(file.substr(kHeader, NumberAt<uint64_t>(file, 1))));
  if (blob.sha256 != file.substr(kHeader - kHashDigits, kHashDigits))
    blob.bytes.reset();
  const char kind = file[0];
  file.remove_prefix(kHeader + blob.size);
  return std::pair(kind, std::move(blob));
}

}  // namespace

ArchiveWriter::ArchiveWriter(stored::Head head, History history,
                             Workshop& workshop)
    : head_(std::move(head)),
      history_(std::move(history)),
      workshop_(&workshop) {
  std::set<std::string> listed;
  history_.ForEachBlob([&](const Blob& blob) {
    if (listed.insert(blob.sha256).second) blobs_.push_back(blob);
  });
  std::ranges::reverse(blobs_);
}

absl::Cord ArchiveWriter::Manifest() const {
  stored::Manifest manifest;
  *manifest.mutable_head() = head_;
  *manifest.mutable_contents() = history_.Contents();
  for (const auto& [step, bytes] : history_.edits) {
    stored::Manifest::Entry& entry = *manifest.add_entries();
    entry.set_step(step);
    entry.set_edits(*bytes);
  }
  const Blob blob = MakeBlob(wire::Compress(SerializeInOrder(manifest)));
  return Record(kManifestRecord, blob.sha256, blob.bytes);
}

absl::StatusOr<absl::Cord> ArchiveWriter::Next() {
  if (!std::exchange(started_, true))
    return absl::Cord(std::string(kArchiveMagic) + AsBytes(kArchiveVersion));
  done_ = blobs_.empty();
  if (done_) return Manifest();
  const Blob blob = std::move(blobs_.back());
  blobs_.pop_back();
  const absl::StatusOr<store::Bytes> bytes = workshop_->Read(blob);
  if (bytes.ok()) return Record(kBlobRecord, blob.sha256, *bytes);
  if (absl::IsUnavailable(bytes.status())) return bytes.status();

  // A checkpoint may have been thinned out meanwhile, and can be done without.
  const auto first =
      history_.checkpoints.begin() + (history_.reaches_origin() ? 0 : 1);
  history_.checkpoints.erase(
      std::remove_if(first, history_.checkpoints.end(),
                     [&](const Checkpoint& one) {
                       return one.state.sha256 == blob.sha256 ||
                              one.recipe.sha256 == blob.sha256;
                     }),
      history_.checkpoints.end());
  bool needed = false;
  history_.ForEachBlob([&](const Blob& other) {
    needed = needed || other.sha256 == blob.sha256;
  });
  if (!needed) return absl::Cord();
  return absl::DataLossError(
      fmt::format("part {} of the session cannot be read: {}", blob.sha256,
                  std::string(bytes.status().message())));
}

absl::StatusOr<Archive> Archive::Read(std::string_view file,
                                      uint64_t most_bytes) {
  if (!file.starts_with(kArchiveMagic))
    return Invalid("the file is not a saved session");
  if (file.size() < kArchiveMagic.size() + sizeof(kArchiveVersion))
    return Damaged("it is cut short");
  if (const auto version = NumberAt<uint32_t>(file, kArchiveMagic.size());
      version > kArchiveVersion) {
    return absl::FailedPreconditionError(
        fmt::format("the saved session has format {}, from a later release; "
                    "this one reads up to {}",
                    version, kArchiveVersion));
  }
  file.remove_prefix(kArchiveMagic.size() + sizeof(kArchiveVersion));

  std::map<std::string, store::Bytes> blobs;
  std::pair<char, Blob> record;
  while (record.first != kManifestRecord) {
    KINEMA_ASSIGN_OR_RETURN(record, TakeRecord(file));
    if (record.second.bytes) blobs[record.second.sha256] = record.second.bytes;
  }
  if (!record.second.bytes)
    return Damaged("its manifest does not match its hash");
  KINEMA_ASSIGN_OR_RETURN(const std::string bytes,
                          wire::Decompress(*record.second.bytes, most_bytes));
  stored::Manifest manifest;
  if (!manifest.ParseFromString(bytes))
    return Damaged("its manifest cannot be read");
  std::vector<LoggedEdit> edits;
  for (stored::Manifest::Entry& entry : *manifest.mutable_entries())
    edits.push_back({entry.step(), std::make_shared<const std::string>(
                                       std::move(*entry.mutable_edits()))});
  absl::StatusOr<History> history =
      History::From(manifest.head(), manifest.contents(), std::move(edits));
  if (!history.ok()) return Damaged(std::string(history.status().message()));

  history->ForEachBlob([&](Blob& blob) {
    blob.bytes = blobs[blob.sha256];
    blob.size = blob.bytes ? blob.bytes->size() : 0;
  });
  if (!history->origin.bytes ||
      !std::ranges::all_of(history->assets, [](const Asset& asset) {
        return asset.file.bytes != nullptr;
      })) {
    return Damaged("its scene or one of its files does not match its hash");
  }
  return Archive{std::move(*manifest.mutable_head()), *std::move(history)};
}

}  // namespace kinema::history
