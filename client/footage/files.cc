#include "client/footage/files.h"

#include <algorithm>
#include <cctype>
#include <cerrno>
#include <cstdlib>
#include <system_error>
#include <vector>

namespace kinema::footage {

namespace fs = std::filesystem;

OutputName::OutputName(const fs::path& path)
    : folder_(path.parent_path()),
      before_(path.filename()),
      suffix_(path.extension()) {
  for (char& c : suffix_)
    c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  const std::string name = before_;
  size_t start = name.rfind('%'), end = 0;
  if (start != std::string::npos)
    end = name.find_first_not_of("0123456789", start + 1);
  if (start != std::string::npos && end <= start + 3 && name[end] == 'd') {
    digits_ = std::strtoul(name.c_str() + start + 1, nullptr, 10);
  } else {
    // A lone # is more often part of a name, as in `take #2`.
    end = name.rfind("##");
    if (end == std::string::npos) return;
    start = name.find_last_not_of('#', ++end) + 1;
    digits_ = end + 1 - start;
  }
  before_ = name.substr(0, start);
  after_ = name.substr(end + 1);
}

std::string OutputName::stem() const {
  std::string stem = before_ + after_;
  stem.resize(stem.size() - std::min(stem.size(), suffix_.size()));
  if (is_numbered()) stem.resize(stem.find_last_not_of("_-. ") + 1);
  return stem.empty() ? "frames" : stem;
}

std::string OutputName::Name(size_t frame) const {
  return digits_ ? fmt::format("{}{:0{}}{}", before_, frame,
                               std::max<size_t>(*digits_, 1), after_)
                 : before_;
}

Staging::Staging(const OutputName& output) : output_(output) {
  std::error_code ignored;
  const fs::file_status old =
      fs::status(output.folder() / output.Name(), ignored);
  std::string pattern = output.folder() / ".kinema-XXXXXX";
  if (exists(old) && !is_regular_file(old)) {
    errno = is_directory(old) ? EISDIR : ESPIPE;
  } else if (mkdtemp(pattern.data()) != nullptr) {
    hidden_ = pattern;
    return;
  }
  Fail(output.Name());
}

Staging::~Staging() {
  std::error_code ignored;
  if (!hidden_.empty()) fs::remove_all(hidden_, ignored);
}

void Staging::Fail(const fs::path& name) {
  const std::string cause = std::generic_category().message(errno);
  status_.Update(absl::FailedPreconditionError(fmt::format(
      "cannot write {}: {}", (output_.folder() / name).string(), cause)));
}

fs::path Staging::PathOf(const fs::path& name) {
  if (hidden_.empty()) return {};
  std::error_code ignored;
  fs::create_directories((hidden_ / name).parent_path(), ignored);
  return hidden_ / name;
}

void Staging::Write(const fs::path& name, std::string_view bytes) {
  File(*this, name).Write(bytes);
}

absl::Status Staging::Commit() {
  if (!status_.ok()) return status_;
  std::error_code error;
  std::vector<fs::path> names;
  for (const fs::directory_entry& entry :
       fs::recursive_directory_iterator(hidden_, error)) {
    const fs::path name = entry.path().lexically_relative(hidden_);
    std::error_code absent;
    const fs::file_status old = fs::status(output_.folder() / name, absent);
    // Whatever is in the way is found before anything has moved.
    if (exists(old) && is_directory(old) != entry.is_directory()) {
      errno = is_directory(old) ? EISDIR : ENOTDIR;
      Fail(name);
    }
    if (!entry.is_directory()) names.push_back(name);
  }
  std::ranges::stable_partition(
      names, [&](const fs::path& name) { return name != output_.Name(); });
  for (const fs::path& name : names) {
    if (!status_.ok()) break;
    if (name.has_parent_path())
      fs::create_directories(output_.folder() / name.parent_path(), error);
    if (std::rename((hidden_ / name).c_str(),
                    (output_.folder() / name).c_str()) != 0)
      Fail(name);
  }
  return status_;
}

File::File(Staging& staging, fs::path name)
    : staging_(staging),
      name_(std::move(name)),
      file_(std::fopen(staging.PathOf(name_).c_str(), "wbe")) {
  if (file_ == nullptr) staging_.Fail(name_);
}

File::~File() {
  if (file_ != nullptr && std::fclose(file_) != 0) staging_.Fail(name_);
}

void File::Write(std::string_view bytes) {
  if (file_ == nullptr || bytes.empty()) return;
  if (std::fwrite(bytes.data(), 1, bytes.size(), file_) != bytes.size())
    staging_.Fail(name_);
}

}  // namespace kinema::footage
