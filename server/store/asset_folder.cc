#include "server/store/asset_folder.h"

#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <fstream>
#include <system_error>
#include <tuple>
#include <utility>
#include <vector>

#include "core/base/status.h"
#include "proto/wire/asset_names.h"

namespace kinema::store {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kUnfinishedPrefix = "unfinished-";

std::error_code LastError() { return {errno, std::generic_category()}; }

std::error_code WriteAndSync(int file, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = write(file, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) return LastError();
    if (written > 0) bytes.remove_prefix(written);
  }
  return fsync(file) == 0 ? std::error_code() : LastError();
}

// The file appears whole or not at all.
std::error_code WriteAtomically(const fs::path& path, std::string_view bytes) {
  std::string unfinished =
      (path.parent_path() / kUnfinishedPrefix).string() + "XXXXXX";
  const int file = mkstemp(unfinished.data());
  if (file < 0) return LastError();
  std::error_code error = WriteAndSync(file, bytes);
  close(file);
  if (!error) fs::rename(unfinished, path, error);
  if (error) unlink(unfinished.c_str());
  return error;
}

}  // namespace

bool IsSha256(std::string_view text) {
  return text.size() == 64 &&
         text.find_first_not_of("0123456789abcdef") == std::string_view::npos;
}

AssetFolder::AssetFolder(fs::path path, uint64_t budget)
    : path_(std::move(path)), sizes_(budget) {}

absl::StatusOr<std::unique_ptr<AssetFolder>> AssetFolder::Open(
    const fs::path& path, uint64_t budget) {
  std::error_code error;
  fs::create_directories(path, error);
  if (!error && access(path.c_str(), R_OK | W_OK | X_OK) != 0)
    error = LastError();
  if (error) {
    return absl::FailedPreconditionError(fmt::format(
        "cannot keep assets in {}: {}", path.string(), error.message()));
  }

  std::vector<std::tuple<fs::file_time_type, std::string, uint64_t>> files;
  for (const fs::directory_entry& entry : fs::directory_iterator(path, error)) {
    const std::string name = entry.path().filename().string();
    if (name.starts_with(kUnfinishedPrefix)) fs::remove(entry.path(), error);
    if (!IsSha256(name)) continue;
    const uint64_t size = entry.file_size(error);
    if (!error) files.emplace_back(entry.last_write_time(error), name, size);
  }
  std::ranges::sort(files);
  std::unique_ptr<AssetFolder> folder(new AssetFolder(path, budget));
  for (const auto& [used, name, size] : files) folder->Admit(name, size);
  return folder;
}

void AssetFolder::Admit(const std::string& sha256, uint64_t size) {
  const std::scoped_lock lock(mutex_);
  std::error_code ignored;
  for (const std::string& evicted : sizes_.Put(sha256, size, size))
    fs::remove(path_ / evicted, ignored);
}

std::optional<uint64_t> AssetFolder::SizeOf(const std::string& sha256) {
  const std::scoped_lock lock(mutex_);
  const uint64_t* size = sizes_.Find(sha256);
  if (size == nullptr) return std::nullopt;
  // The file's time carries the order of use across a restart.
  std::error_code ignored;
  fs::last_write_time(path_ / sha256, fs::file_time_type::clock::now(),
                      ignored);
  return *size;
}

std::optional<std::string> AssetFolder::Read(const std::string& sha256) {
  const std::optional<uint64_t> size = SizeOf(sha256);
  if (!size) return std::nullopt;
  std::string bytes(*size, '\0');
  std::ifstream file(path_ / sha256, std::ios::binary);
  file.read(bytes.data(), static_cast<std::streamsize>(bytes.size()));
  if (file && wire::Sha256(bytes) == sha256) return bytes;

  const std::scoped_lock lock(mutex_);
  sizes_.Erase(sha256);
  std::error_code ignored;
  fs::remove(path_ / sha256, ignored);
  return std::nullopt;
}

absl::Status AssetFolder::Write(const std::string& sha256,
                                std::string_view bytes) {
  if (const std::error_code error = WriteAtomically(path_ / sha256, bytes)) {
    const std::string message =
        "the server cannot store the file: " + error.message();
    return error == std::errc::no_space_on_device
               ? absl::ResourceExhaustedError(message)
               : absl::InternalError(message);
  }
  Admit(sha256, bytes.size());
  return absl::OkStatus();
}

}  // namespace kinema::store
