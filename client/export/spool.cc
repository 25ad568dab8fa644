#include "client/export/spool.h"

#include <unistd.h>

#include <cstring>
#include <ranges>
#include <string>
#include <utility>
#include <vector>

namespace kinema::exporting {
namespace {

struct RecordHeader {
  uint64_t previous = 0, frame = 0, size = 0;
};

}  // namespace

// Beside the output, since a temporary folder is often memory.
Spool::Spool(Job& job) : job_(job) {
  const std::filesystem::path path = job.staging().PathOf(".spool");
  file_ = std::fopen(path.c_str(), "w+be");
  if (file_ == nullptr) job.staging().Fail(job.output().Name());
  unlink(path.c_str());
}

Spool::~Spool() {
  if (file_ != nullptr) static_cast<void>(std::fclose(file_));
}

bool Spool::Set(Track& track, size_t frame, std::string_view value) {
  const size_t hash = std::hash<std::string_view>()(value);
  if (std::exchange(track.hash, hash) == hash && track.changes > 0)
    return false;
  Append(track, frame, value);
  return true;
}

void Spool::Append(Track& track, size_t frame, std::string_view value) {
  if (file_ == nullptr) return;
  const RecordHeader header = {track.offset, frame, value.size()};
  if (std::fwrite(&header, sizeof header, 1, file_) != 1 ||
      (!value.empty() &&
       std::fwrite(value.data(), value.size(), 1, file_) != 1)) {
    job_.staging().Fail(job_.output().Name());
  }
  track.offset = std::exchange(size_, size_ + sizeof header + value.size());
  ++track.changes;
}

void Spool::ReadAt(uint64_t offset, void* bytes, size_t size) {
  if (std::cmp_equal(
          pread(fileno(file_), bytes, size, static_cast<off_t>(offset)), size))
    return;
  job_.staging().Fail(job_.output().Name());
  std::memset(bytes, 0, size);
}

void Spool::ForEachChange(const Track& track, const Visit& visit) {
  if (file_ == nullptr) return;
  if (std::fflush(file_) != 0) job_.staging().Fail(job_.output().Name());
  std::vector<std::pair<uint64_t, RecordHeader>> records(track.changes);
  uint64_t offset = track.offset;
  for (auto& [start, header] : std::views::reverse(records)) {
    ReadAt(offset, &header, sizeof header);
    start = std::exchange(offset, header.previous) + sizeof header;
  }
  std::string value;
  for (const auto& [start, header] : records) {
    if (!job_.status().ok()) return;
    value.resize(header.size);
    ReadAt(start, value.data(), value.size());
    visit(header.frame, value);
  }
}

void Spool::ForEachKey(const Track& track, const Visit& visit) {
  std::string held;
  size_t held_from = SIZE_MAX - 1;
  ForEachChange(track, [&](size_t frame, std::string_view value) {
    if (frame > held_from + 1) visit(frame - 1, held);
    visit(frame, value);
    held = value;
    held_from = frame;
  });
}

}  // namespace kinema::exporting
