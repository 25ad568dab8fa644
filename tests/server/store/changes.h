// What the tests of stores put in them.

#ifndef KINEMA_TESTS_SERVER_STORE_CHANGES_H_
#define KINEMA_TESTS_SERVER_STORE_CHANGES_H_

#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "proto/wire/asset_names.h"
#include "server/store/store.h"

namespace kinema::test {

inline store::Blob BlobOf(const std::string& bytes) {
  return {wire::Sha256(bytes), bytes.size(),
          std::make_shared<const std::string>(bytes)};
}

inline store::Change Creation(store::SessionId id,
                              std::vector<store::Blob> blobs = {}) {
  return {.kind = store::Change::Kind::kCreate,
          .session = {id, std::to_string(id), "head"},
          .contents = "contents",
          .blobs = std::move(blobs)};
}

inline store::Change Removal(store::SessionId id) {
  return {.kind = store::Change::Kind::kRemove, .session = {.id = id}};
}

inline absl::Status Commit(store::Store& store,
                           const std::vector<store::Change>& changes) {
  std::vector<const store::Change*> pointers(changes.size());
  for (size_t i = 0; i < changes.size(); ++i) pointers[i] = &changes[i];
  return store.Commit(pointers);
}

}  // namespace kinema::test

#endif  // KINEMA_TESTS_SERVER_STORE_CHANGES_H_
