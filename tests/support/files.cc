#include "tests/support/files.h"

#include <cstdlib>
#include <fstream>
#include <sstream>
#include <stdexcept>

namespace kinema::test {

std::filesystem::path ReferenceFolder() {
  const char* folder = std::getenv("KINEMA_REFERENCE_DIR");
  return folder != nullptr ? folder : "";
}

std::optional<std::string> ReadFile(const std::filesystem::path& path) {
  const std::ifstream file(path, std::ios::binary);
  if (!file) return std::nullopt;
  std::ostringstream bytes;
  bytes << file.rdbuf();
  return std::move(bytes).str();
}

std::vector<std::vector<double>> ReadTable(const std::filesystem::path& folder,
                                           const std::string& name,
                                           const std::string& series) {
  std::istringstream lines(ReadFile(folder / "data/tables" / name).value());
  const std::string start = series.empty() ? "" : series + ",";
  std::vector<std::vector<double>> rows;
  std::string line;
  std::getline(lines, line);
  while (lines >> line) {
    if (!line.starts_with(start)) continue;
    std::istringstream cells(line.substr(start.size()));
    std::vector<double>& row = rows.emplace_back();
    for (std::string cell; std::getline(cells, cell, ',');)
      row.push_back(std::stod(cell));
  }
  return rows;
}

TemporaryFolder::TemporaryFolder() {
  std::string name =
      std::filesystem::temp_directory_path() / "kinema-test-XXXXXX";
  if (mkdtemp(name.data()) == nullptr)
    throw std::runtime_error("cannot make " + name);
  path_ = name;
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::filesystem::path TemporaryFolder::Write(const std::filesystem::path& name,
                                             std::string_view bytes) const {
  std::filesystem::path path = path_ / name;
  std::filesystem::create_directories(path.parent_path());
  std::ofstream(path, std::ios::binary) << bytes;
  return path;
}

}  // namespace kinema::test
