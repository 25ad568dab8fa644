// Files for tests, which run in the project's root.

#ifndef KINEMA_TESTS_SUPPORT_FILES_H_
#define KINEMA_TESTS_SUPPORT_FILES_H_

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "gtest/gtest.h"

// Declares `folder`, the reference files' folder, or skips the test.
#define KINEMA_REFERENCE_FOLDER_OR_SKIP(folder)                           \
  const std::filesystem::path folder = ::kinema::test::ReferenceFolder(); \
  if ((folder).empty()) GTEST_SKIP() << "KINEMA_REFERENCE_DIR is not set"

namespace kinema::test {

// The folder that KINEMA_REFERENCE_DIR names, or an empty path. It holds
// `data/`, third-party files with their expected values, and `scenes/`.
std::filesystem::path ReferenceFolder();

std::optional<std::string> ReadFile(const std::filesystem::path& path);

// The numbers of a table in the reference folder's `data/tables`. With a
// `series`, only the rows that start with it, from their second column on.
std::vector<std::vector<double>> ReadTable(const std::filesystem::path& folder,
                                           const std::string& name,
                                           const std::string& series = "");

// A new folder that is removed with all in it.
class TemporaryFolder {
 public:
  TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  const std::filesystem::path& path() const { return path_; }

  // Makes any folders on the way, and returns the file's path.
  std::filesystem::path Write(const std::filesystem::path& name,
                              std::string_view bytes) const;

 private:
  std::filesystem::path path_;
};

}  // namespace kinema::test

#endif  // KINEMA_TESTS_SUPPORT_FILES_H_
