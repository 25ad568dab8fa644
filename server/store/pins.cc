#include "server/store/pins.h"

#include <utility>

namespace kinema::store {

Pin Pins::Add(std::vector<std::string> hashes) {
  {
    const std::scoped_lock lock(counts_->mutex);
    for (const std::string& sha256 : hashes) ++counts_->by_hash[sha256];
  }
  return {nullptr, [counts = counts_, hashes = std::move(hashes)](const void*) {
            const std::scoped_lock lock(counts->mutex);
            for (const std::string& sha256 : hashes) {
              if (--counts->by_hash[sha256] == 0) counts->by_hash.erase(sha256);
            }
          }};
}

bool Pins::Contain(const std::string& sha256) const {
  const std::scoped_lock lock(counts_->mutex);
  return counts_->by_hash.contains(sha256);
}

std::vector<std::string> Pins::All() const {
  const std::scoped_lock lock(counts_->mutex);
  std::vector<std::string> hashes;
  hashes.reserve(counts_->by_hash.size());
  for (const auto& [sha256, count] : counts_->by_hash) hashes.push_back(sha256);
  return hashes;
}

}  // namespace kinema::store
