#include "tests/fuzz/target.h"

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <sstream>
#include <utility>

namespace kinema::fuzz {
namespace {

std::vector<Target>& AddedTargets() {
  static std::vector<Target> targets;
  return targets;
}

}  // namespace

bool Add(const Target& target) noexcept {
  AddedTargets().push_back(target);
  return true;
}

const std::vector<Target>& Targets() { return AddedTargets(); }

std::vector<std::string> SeedsOf(const Target& target) {
  std::vector<std::string> seeds =
      FilesBelow(std::filesystem::path("tests/fuzz/corpus") / target.name);
  if (target.more_seeds == nullptr) return seeds;
  for (std::string& seed : target.more_seeds())
    seeds.push_back(std::move(seed));
  return seeds;
}

std::vector<std::string> FilesBelow(const std::filesystem::path& folder,
                                    std::string_view suffix) {
  if (!std::filesystem::is_directory(folder)) return {};
  std::vector<std::string> paths;
  for (const auto& entry :
       std::filesystem::recursive_directory_iterator(folder)) {
    if (entry.is_regular_file() && entry.path().string().ends_with(suffix)) {
      paths.push_back(entry.path().string());
    }
  }
  std::ranges::sort(paths);
  std::vector<std::string> files;
  for (const std::string& path : paths) {
    std::ostringstream bytes;
    bytes << std::ifstream(path, std::ios::binary).rdbuf();
    files.push_back(std::move(bytes).str());
  }
  return files;
}

void Require(bool promise, std::string_view what) {
  if (promise) return;
  std::cerr << "Broken promise: " << what << '\n';
  std::abort();
}

}  // namespace kinema::fuzz
