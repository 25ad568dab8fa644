#ifndef KINEMA_SERVER_STORE_DATA_FOLDER_H_
#define KINEMA_SERVER_STORE_DATA_FOLDER_H_

#include <cstdint>
#include <filesystem>
#include <memory>

#include "absl/status/statusor.h"

namespace kinema::store {

// A folder that one server at a time has to itself.
class DataFolder {
 public:
  // Makes it if need be.
  static absl::StatusOr<std::unique_ptr<DataFolder>> Open(
      const std::filesystem::path& path);
  DataFolder(const DataFolder&) = delete;
  DataFolder& operator=(const DataFolder&) = delete;
  ~DataFolder();

  std::filesystem::path database() const { return path_ / "kinema.db"; }
  uint64_t DatabaseBytes() const;

  // Even deleting takes room, so some is set aside for when the disk is full.
  void SetRoomAside() const;
  void ReleaseRoom() const;

 private:
  DataFolder(std::filesystem::path path, int lock)
      : path_(std::move(path)), lock_(lock) {}

  const std::filesystem::path path_;
  // The open file that is both the lock and the room.
  const int lock_;
};

}  // namespace kinema::store

#endif  // KINEMA_SERVER_STORE_DATA_FOLDER_H_
