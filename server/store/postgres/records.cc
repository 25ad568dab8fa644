#include "server/store/postgres/records.h"

#include <atomic>
#include <utility>

#include "core/base/status.h"
#include "proto/wire/asset_names.h"
#include "server/store/pins.h"
#include "server/store/postgres/blobs.h"
#include "server/store/postgres/changes.h"

namespace kinema::store::postgres {
namespace {

class PostgresStore final : public Store {
 public:
  PostgresStore(std::shared_ptr<Link> link, Options options)
      : link_(std::move(link)), options_(std::move(options)) {}

  absl::StatusOr<std::vector<Listing>> List() override {
    KINEMA_ASSIGN_OR_RETURN(
        const Rows rows,
        link_->Query("SELECT id, name, head, fence FROM sessions"));
    std::vector<Listing> sessions(rows.size());
    for (int i = 0; i < rows.size(); ++i) {
      sessions[i] = {rows.Integer(i, 0), std::string(rows.Bytes(i, 1)),
                     std::string(rows.Bytes(i, 2)), rows.Integer(i, 3)};
    }
    return sessions;
  }

  absl::StatusOr<Records> Read(SessionId id) override {
    Records records;
    KINEMA_ASSIGN_OR_RETURN(
        const Rows contents,
        link_->Query("SELECT bytes FROM contents WHERE session = $1", {id}));
    if (!contents.empty()) records.contents = contents.Bytes(0, 0);
    KINEMA_ASSIGN_OR_RETURN(
        const Rows edits,
        link_->Query("SELECT number, step, bytes FROM edits WHERE session = $1 "
                     "ORDER BY number",
                     {id}));
    if (!edits.empty()) records.first_edit = edits.Integer(0, 0);
    for (int i = 0;
         i < edits.size() && edits.Integer(i, 0) == edits.Integer(0, 0) + i;
         ++i) {
      records.edits.push_back(
          {edits.Integer(i, 1),
           std::make_shared<const std::string>(edits.Bytes(i, 2))});
    }
    return records;
  }

  absl::Status Commit(std::span<const Change* const> changes) override {
    const absl::Status status = link_->Transact(
        [&](Connection& db) { return Apply(db, link_->lease(), changes); });
    // The caller is to try again, and will reach whoever does hold it.
    return absl::IsAborted(status) ? absl::UnavailableError(status.message())
                                   : status;
  }

  absl::Status PutUpload(const Blob& blob) override {
    return link_->Transact([&](Connection& db) { return Upload(db, blob); });
  }

  std::optional<uint64_t> SizeOfUpload(const std::string& sha256) override {
    const absl::StatusOr<Rows> rows = link_->Query(
        "SELECT size FROM blobs WHERE sha256 = $1 AND is_upload", {sha256});
    if (!rows.ok() || rows->empty()) return std::nullopt;
    return rows->Integer(0, 0);
  }

  absl::StatusOr<Bytes> ReadBlob(const std::string& sha256) override {
    std::string bytes;
    KINEMA_RETURN_IF_ERROR(link_->Do([&](Connection& db) -> absl::Status {
      KINEMA_ASSIGN_OR_RETURN(bytes, ReadParts(db, sha256));
      if (wire::Sha256(bytes) == sha256) return absl::OkStatus();
      EraseParts(db, sha256).IgnoreError();
      return absl::DataLossError(bytes.empty()
                                     ? "it is missing from the store"
                                     : "its bytes do not match their hash");
    }));
    return std::make_shared<const std::string>(std::move(bytes));
  }

  Pin PinBlobs(std::vector<std::string> hashes) override {
    return pins_.Add(std::move(hashes));
  }

  absl::Status Collect() override {
    KINEMA_RETURN_IF_ERROR(
        link_->Do([&](Connection& db) { return Reprieve(db, pins_.All()); }));
    KINEMA_ASSIGN_OR_RETURN(const Rows size, link_->Query(R"(
        SELECT sum(pg_total_relation_size(oid))::bigint FROM pg_class
        WHERE relnamespace = 'kinema'::regnamespace AND relkind = 'r')"));
    bytes_ = size.Integer(0, 0);
    return Shrink().status();
  }

  // Autovacuum sees to the room itself.
  absl::StatusOr<bool> Shrink() override {
    bool more = false;
    KINEMA_RETURN_IF_ERROR(link_->Do([&](Connection& db) -> absl::Status {
      KINEMA_ASSIGN_OR_RETURN(more, Sweep(db, options_, pins_.All()));
      return absl::OkStatus();
    }));
    return more;
  }

  uint64_t SizeInBytes() override { return bytes_; }

 private:
  const std::shared_ptr<Link> link_;
  const Options options_;
  Pins pins_;
  // As of the last Collect, so that metrics never wait for the database.
  std::atomic<uint64_t> bytes_ = 0;
};

}  // namespace

std::unique_ptr<Store> MakeStore(std::shared_ptr<Link> link, Options options) {
  return std::make_unique<PostgresStore>(std::move(link), std::move(options));
}

}  // namespace kinema::store::postgres
