#ifndef KINEMA_SERVER_STORE_RECENTLY_USED_H_
#define KINEMA_SERVER_STORE_RECENTLY_USED_H_

#include <cstdint>
#include <list>
#include <map>
#include <string>
#include <utility>
#include <vector>

namespace kinema::store {

// Values by key within a budget of bytes. Those used least recently make way.
template <typename T>
class RecentlyUsed {
 public:
  // Charged on top of each value, so that the budget bounds their number too.
  static constexpr uint64_t kOverheadBytes = 1024;

  explicit RecentlyUsed(uint64_t budget) : budget_(budget) {}

  // Null if absent. Counts as a use.
  T* Find(const std::string& key) {
    const auto found = index_.find(key);
    if (found == index_.end()) return nullptr;
    entries_.splice(entries_.end(), entries_, found->second);
    return &found->second->value;
  }

  // Returns the keys that made way. The new value always stays.
  std::vector<std::string> Put(const std::string& key, T value,
                               uint64_t bytes) {
    Erase(key);
    std::list<Entry> added;
    added.push_back({key, std::move(value), bytes + kOverheadBytes});
    index_.emplace(key, added.begin());
    used_ += added.front().bytes;
    entries_.splice(entries_.end(), added);

    std::vector<std::string> evicted;
    while (used_ > budget_ && entries_.size() > 1) {
      evicted.push_back(entries_.front().key);
      Erase(evicted.back());
    }
    return evicted;
  }

  void Erase(const std::string& key) {
    const auto found = index_.find(key);
    if (found == index_.end()) return;
    used_ -= found->second->bytes;
    entries_.erase(found->second);
    index_.erase(found);
  }

 private:
  struct Entry {
    std::string key;
    T value;
    uint64_t bytes = 0;
  };

  uint64_t budget_;
  uint64_t used_ = 0;
  // The least recently used first.
  std::list<Entry> entries_;
  std::map<std::string, typename std::list<Entry>::iterator> index_;
};

}  // namespace kinema::store

#endif  // KINEMA_SERVER_STORE_RECENTLY_USED_H_
