#include "server/store/data_folder.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <string>
#include <system_error>

#include "core/base/status.h"

namespace kinema::store {
namespace {

constexpr off_t kRoomBytes = 4 << 20;

absl::Status CannotKeep(const std::filesystem::path& path,
                        const std::string& reason) {
  return absl::FailedPreconditionError(
      fmt::format("cannot keep data in {}: {}", path.string(), reason));
}

}  // namespace

absl::StatusOr<std::unique_ptr<DataFolder>> DataFolder::Open(
    const std::filesystem::path& path) {
  std::error_code error;
  if (std::filesystem::create_directories(path, error))
    std::filesystem::permissions(path, std::filesystem::perms::owner_all,
                                 error);
  if (error) return CannotKeep(path, error.message());
  const int lock =
      open((path / "lock").c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600);
  if (lock < 0) return CannotKeep(path, std::generic_category().message(errno));
  std::unique_ptr<DataFolder> folder(new DataFolder(path, lock));
  if (flock(lock, LOCK_EX | LOCK_NB) != 0) {
    return CannotKeep(path, errno == EWOULDBLOCK
                                ? "another server is using it"
                                : std::generic_category().message(errno));
  }
  return folder;
}

DataFolder::~DataFolder() { close(lock_); }

uint64_t DataFolder::DatabaseBytes() const {
  uint64_t total = 0;
  for (const char* suffix : {"", "-wal"}) {
    std::error_code error;
    const uint64_t size =
        std::filesystem::file_size(database() += suffix, error);
    if (!error) total += size;
  }
  return total;
}

void DataFolder::SetRoomAside() const {
  // What room there is had better go to the database.
  std::error_code error;
  if (std::filesystem::space(path_, error).available > 2 * kRoomBytes)
    posix_fallocate(lock_, 0, kRoomBytes);
}

void DataFolder::ReleaseRoom() const {
  [[maybe_unused]] const int ignored = ftruncate(lock_, 0);
}

}  // namespace kinema::store
