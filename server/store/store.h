// What outlasts a server. A store keeps records without reading them.

#ifndef KINEMA_SERVER_STORE_STORE_H_
#define KINEMA_SERVER_STORE_STORE_H_

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"

namespace kinema::store {

using Bytes = std::shared_ptr<const std::string>;

// Above 0, random, and so never that of an earlier session.
using SessionId = int64_t;

// Bytes that go by their hash, and that any number of sessions may hold.
struct Blob {
  std::string sha256;
  uint64_t size = 0;
  // Null once a store has them.
  Bytes bytes;
};

// While it lasts, some blobs stay in a store though no session holds them.
using Pin = std::shared_ptr<const void>;

struct LoggedEdit {
  int64_t step = 0;
  Bytes bytes;
};

struct Listing {
  SessionId id = 0;
  std::string name;
  std::string head;
  // In a shared store, what this server holds it under; see registry.h.
  int64_t fence = 0;
};

struct Records {
  std::string contents;
  // In order, with no gaps, from the number `first_edit` on.
  uint64_t first_edit = 0;
  std::vector<LoggedEdit> edits;
};

// One session's part of a commit. It does nothing to one that has been removed.
struct Change {
  // kRelease leaves it for any server to take.
  enum class Kind : uint8_t { kCreate, kUpdate, kHeadOnly, kRemove, kRelease };

  Kind kind = Kind::kUpdate;
  Listing session;
  // With new contents comes every blob that the session now holds.
  std::optional<std::string> contents;
  std::vector<Blob> blobs;
  // The edits numbered from `first_edit` up to `kept_end` stay, and these
  // follow.
  uint64_t first_edit = 0;
  uint64_t kept_end = 0;
  std::vector<LoggedEdit> new_edits;

  // The rest is for a shared store. A restless session has work to do though
  // nobody calls it, and a transient one has only its name there, for as long
  // as its server lives.
  bool restless = false;
  bool transient = false;
  // Of the call that creates it.
  std::string request_id;
};

// Thread-safe, and every call blocks. A lack of room is RESOURCE_EXHAUSTED.
class Store {
 public:
  virtual ~Store() = default;

  virtual absl::StatusOr<std::vector<Listing>> List() = 0;
  virtual absl::StatusOr<Records> Read(SessionId id) = 0;
  // All of them or none.
  virtual absl::Status Commit(std::span<const Change* const> changes) = 0;

  // An upload stays for a while after the last session lets go of it. Any other
  // blob goes at once, unless it is pinned.
  virtual absl::Status PutUpload(const Blob& blob) = 0;
  virtual std::optional<uint64_t> SizeOfUpload(const std::string& sha256) = 0;
  // DATA_LOSS if it is missing or damaged. It can then be put again.
  virtual absl::StatusOr<Bytes> ReadBlob(const std::string& sha256) = 0;

  // It does not block.
  virtual Pin PinBlobs(std::vector<std::string> hashes) = 0;

  // Drops the blobs that nobody wants any more.
  virtual absl::Status Collect() = 0;
  // Gives back a little free space, and returns whether to go on.
  virtual absl::StatusOr<bool> Shrink() = 0;
  // What it takes on its disk.
  virtual uint64_t SizeInBytes() = 0;
};

}  // namespace kinema::store

#endif  // KINEMA_SERVER_STORE_STORE_H_
