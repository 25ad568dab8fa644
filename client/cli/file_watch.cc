#include "client/cli/file_watch.h"

#include <sys/stat.h>

#include <utility>

namespace kinema::cli {

FileWatch::Stamp FileWatch::StampOf(const std::filesystem::path& path) {
  struct stat file = {};
  if (stat(path.c_str(), &file) != 0) return {};
  // Unlike the time of modification, that of change cannot be set back.
  return {static_cast<int64_t>(file.st_dev), static_cast<int64_t>(file.st_ino),
          file.st_size, file.st_ctim.tv_sec, file.st_ctim.tv_nsec};
}

void FileWatch::Add(const std::filesystem::path& path) {
  stamps_.try_emplace(path, StampOf(path));
}

void FileWatch::Include(const FileWatch& other) {
  stamps_.insert(other.stamps_.begin(), other.stamps_.end());
}

bool FileWatch::Poll() {
  bool is_settled = true;
  for (auto& [path, stamp] : stamps_) {
    const Stamp now = StampOf(path);
    if (std::exchange(stamp, now) != now) is_settled = false;
  }
  return std::exchange(is_changed_, !is_settled) && is_settled;
}

}  // namespace kinema::cli
