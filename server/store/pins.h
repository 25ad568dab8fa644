#ifndef KINEMA_SERVER_STORE_PINS_H_
#define KINEMA_SERVER_STORE_PINS_H_

#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "server/store/store.h"

namespace kinema::store {

// Which blobs are pinned. Thread-safe, and a Pin may outlive it.
class Pins {
 public:
  Pin Add(std::vector<std::string> hashes);
  bool Contain(const std::string& sha256) const;
  std::vector<std::string> All() const;

 private:
  struct Counts {
    std::mutex mutex;
    std::map<std::string, int> by_hash;
  };

  const std::shared_ptr<Counts> counts_ = std::make_shared<Counts>();
};

}  // namespace kinema::store

#endif  // KINEMA_SERVER_STORE_PINS_H_
