// Tells when files have been saved. It looks at paths, and does not listen to
// inodes, so that it also sees saves by renaming, files that do not exist yet,
// links that are pointed elsewhere, and folders on other machines.

#ifndef KINEMA_CLIENT_CLI_FILE_WATCH_H_
#define KINEMA_CLIENT_CLI_FILE_WATCH_H_

#include <array>
#include <cstdint>
#include <filesystem>
#include <map>

namespace kinema::cli {

class FileWatch {
 public:
  // Call before reading the file, so that no save is missed.
  void Add(const std::filesystem::path& path);
  // Also watches what `other` does, from the state in which it last saw it.
  void Include(const FileWatch& other);

  // True once for each change, at the first call that finds the files as the
  // call before did, since a save may take several writes.
  bool Poll();

 private:
  // All zero for a file that is not there.
  using Stamp = std::array<int64_t, 5>;
  static Stamp StampOf(const std::filesystem::path& path);

  std::map<std::filesystem::path, Stamp> stamps_;
  bool is_changed_ = false;
};

}  // namespace kinema::cli

#endif  // KINEMA_CLIENT_CLI_FILE_WATCH_H_
