#include "server/store/sqlite_store.h"

#include <algorithm>
#include <ctime>
#include <mutex>
#include <set>
#include <utility>

#include "core/base/status.h"
#include "proto/wire/asset_names.h"
#include "server/store/data_folder.h"
#include "server/store/database.h"
#include "server/store/pins.h"

namespace kinema::store {
namespace {

// "KNMA".
constexpr int64_t kApplicationId = 0x4b4e4d41;
constexpr int64_t kFormatVersion = 1;
constexpr int64_t kPageBytes = 4096;
// SQLite takes no value over 1 GB, and copies each that it takes.
constexpr size_t kPartBytes = size_t{4} << 20;

constexpr const char* kTables = R"(
CREATE TABLE sessions(id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, head BLOB NOT NULL);
CREATE TABLE contents(session INTEGER PRIMARY KEY, bytes BLOB NOT NULL);
CREATE TABLE edits(session INTEGER, number INTEGER, step INTEGER NOT NULL, bytes BLOB NOT NULL,
                   PRIMARY KEY(session, number)) WITHOUT ROWID;
CREATE TABLE blobs(sha256 TEXT PRIMARY KEY, size INTEGER NOT NULL, upload_time INTEGER) WITHOUT ROWID;
CREATE TABLE parts(sha256 TEXT, number INTEGER, bytes BLOB NOT NULL, PRIMARY KEY(sha256, number));
CREATE TABLE holds(session INTEGER, sha256 TEXT, PRIMARY KEY(session, sha256)) WITHOUT ROWID;
CREATE INDEX holders ON holds(sha256);
)";

int64_t Signed(uint64_t number) { return static_cast<int64_t>(number); }

absl::Status Prepare(Database& db, const StoreOptions& options) {
  KINEMA_ASSIGN_OR_RETURN(const auto id, db.Number("PRAGMA application_id"));
  KINEMA_ASSIGN_OR_RETURN(const auto version, db.Number("PRAGMA user_version"));
  KINEMA_ASSIGN_OR_RETURN(const auto tables,
                          db.Number("SELECT count(*) FROM sqlite_schema"));
  if (tables != 0 && id != kApplicationId)
    return absl::FailedPreconditionError("it is not Kinema's");
  if (version > kFormatVersion) {
    return absl::FailedPreconditionError(fmt::format(
        "it has format {}, from a later release; this one reads up to {}",
        *version, kFormatVersion));
  }
  if (tables == 0) {
    KINEMA_RETURN_IF_ERROR(db.Script(
        fmt::format("PRAGMA page_size = {}; PRAGMA auto_vacuum = INCREMENTAL",
                    kPageBytes)));
    KINEMA_RETURN_IF_ERROR(db.Transact([&] {
      return db.Script(
          fmt::format("{} PRAGMA application_id = {}; PRAGMA user_version = {}",
                      kTables, kApplicationId, kFormatVersion));
    }));
  }
  // Debian's default would write zeros over every checkpoint that is dropped.
  return db.Script(
      fmt::format("PRAGMA journal_mode = WAL; PRAGMA synchronous = {}; PRAGMA "
                  "secure_delete = OFF; "
                  "PRAGMA journal_size_limit = {}; PRAGMA max_page_count = {}",
                  options.sync ? "FULL" : "NORMAL", 64 << 20,
                  options.max_bytes == 0
                      ? 0xfffffffe
                      : std::clamp<uint64_t>(options.max_bytes / kPageBytes, 1,
                                             0xfffffffe)));
}

class SqliteStore final : public Store {
 public:
  SqliteStore(StoreOptions options, std::unique_ptr<DataFolder> folder,
              std::unique_ptr<Database> writer,
              std::unique_ptr<Database> reader)
      : options_(std::move(options)),
        folder_(std::move(folder)),
        writer_(std::move(writer)),
        reader_(std::move(reader)) {}

  absl::StatusOr<std::vector<Listing>> List() override {
    const std::scoped_lock lock(reading_);
    std::vector<Listing> sessions;
    KINEMA_RETURN_IF_ERROR(reader_->ForEach(
        "SELECT id, name, head FROM sessions", {}, [&](const Row& row) {
          sessions.push_back({row.Integer(0), std::string(row.Text(1)),
                              std::string(row.Text(2))});
        }));
    return sessions;
  }

  absl::StatusOr<Records> Read(SessionId id) override {
    const std::scoped_lock lock(reading_);
    Records records;
    KINEMA_RETURN_IF_ERROR(reader_->ForEach(
        "SELECT bytes FROM contents WHERE session = ?", {id},
        [&](const Row& row) { records.contents = row.Text(0); }));
    KINEMA_RETURN_IF_ERROR(reader_->ForEach(
        "SELECT number, step, bytes FROM edits WHERE session = ? ORDER BY "
        "number",
        {id}, [&](const Row& row) {
          if (records.edits.empty()) records.first_edit = row.Integer(0);
          if (Signed(records.first_edit + records.edits.size()) !=
              row.Integer(0))
            return;
          records.edits.push_back(
              {row.Integer(1),
               std::make_shared<const std::string>(row.Text(2))});
        }));
    return records;
  }

  absl::Status Commit(std::span<const Change* const> changes) override {
    const bool frees = std::ranges::all_of(changes, [](const Change* change) {
      return change->kind == Change::Kind::kRemove;
    });
    return Write(frees, [&]() -> absl::Status {
      for (const Change* change : changes)
        KINEMA_RETURN_IF_ERROR(Apply(*change));
      return absl::OkStatus();
    });
  }

  absl::Status PutUpload(const Blob& blob) override {
    return Write(/*frees=*/false, [&]() -> absl::Status {
      KINEMA_RETURN_IF_ERROR(Insert(blob));
      return writer_->Run("UPDATE blobs SET upload_time = ? WHERE sha256 = ?",
                          {std::time(nullptr), blob.sha256});
    });
  }

  std::optional<uint64_t> SizeOfUpload(const std::string& sha256) override {
    const std::scoped_lock lock(reading_);
    return reader_
        ->Number(
            "SELECT size FROM blobs WHERE sha256 = ? AND upload_time IS NOT "
            "NULL",
            {sha256})
        .value_or(std::nullopt);
  }

  absl::StatusOr<Bytes> ReadBlob(const std::string& sha256) override {
    std::string bytes;
    std::unique_lock lock(reading_);
    KINEMA_RETURN_IF_ERROR(reader_->ForEach(
        "SELECT bytes FROM parts WHERE sha256 = ? ORDER BY number", {sha256},
        [&](const Row& row) { bytes += row.Text(0); }));
    lock.unlock();
    if (wire::Sha256(bytes) == sha256)
      return std::make_shared<const std::string>(std::move(bytes));
    Write(/*frees=*/false, [&] { return Erase(sha256); }).IgnoreError();
    return absl::DataLossError(bytes.empty()
                                   ? "it is missing from the data folder"
                                   : "its bytes do not match their hash");
  }

  Pin PinBlobs(std::vector<std::string> hashes) override {
    return pins_.Add(std::move(hashes));
  }

  absl::Status Collect() override {
    return Write(/*frees=*/false,
                 [&] { return DropUnheld(options_.upload_bytes); });
  }

  // Moving pages takes room, and holds commits up.
  absl::StatusOr<bool> Shrink() override {
    constexpr int kSparePages = 256;
    const std::scoped_lock lock(writing_);
    KINEMA_ASSIGN_OR_RETURN(const auto free,
                            writer_->Number("PRAGMA freelist_count"));
    if (free <= kSparePages) {
      folder_->SetRoomAside();
      return false;
    }
    // Behind a long reader, such as a backup, the log would only grow.
    KINEMA_ASSIGN_OR_RETURN(const bool emptied, writer_->EmptyLog());
    if (!emptied) return false;
    KINEMA_RETURN_IF_ERROR(writer_->Script("PRAGMA incremental_vacuum(256)"));
    return writer_->EmptyLog();
  }

  uint64_t SizeInBytes() override { return folder_->DatabaseBytes(); }

 private:
  absl::Status Write(bool frees, absl::FunctionRef<absl::Status()> work) {
    std::unique_lock lock(writing_);
    absl::Status status = writer_->Transact(work);
    if (!absl::IsResourceExhausted(status)) return status;
    if (frees) folder_->ReleaseRoom();
    writer_->Transact([&] { return DropUnheld(0); }).IgnoreError();
    writer_->EmptyLog().IgnoreError();
    status = writer_->Transact(work);
    lock.unlock();
    while (frees && status.ok() && Shrink().value_or(false)) {
    }
    return status;
  }

  // The rest runs within a transaction.
  absl::Status Apply(const Change& change) {
    const auto& [id, name, head, fence] = change.session;
    if (change.kind == Change::Kind::kRelease) return absl::OkStatus();
    if (change.kind == Change::Kind::kRemove) {
      for (const char* sql : {"DELETE FROM sessions WHERE id = ?",
                              "DELETE FROM contents WHERE session = ?",
                              "DELETE FROM edits WHERE session = ?"}) {
        KINEMA_RETURN_IF_ERROR(writer_->Run(sql, {id}));
      }
      return Hold(id, {});
    }
    KINEMA_RETURN_IF_ERROR(
        change.kind == Change::Kind::kCreate
            ? writer_->Run("INSERT INTO sessions VALUES(?, ?, ?)",
                           {id, name, Binary{head}})
            : writer_->Run("UPDATE sessions SET head = ? WHERE id = ?",
                           {Binary{head}, id}));
    if (writer_->rows_changed() == 0 || change.kind == Change::Kind::kHeadOnly)
      return absl::OkStatus();
    KINEMA_RETURN_IF_ERROR(
        writer_->Run("DELETE FROM edits WHERE session = ? AND number >= ?",
                     {id, Signed(change.kept_end)}));
    int64_t number = Signed(change.kept_end);
    for (const auto& [step, bytes] : change.new_edits) {
      KINEMA_RETURN_IF_ERROR(
          writer_->Run("INSERT INTO edits VALUES(?, ?, ?, ?)",
                       {id, number++, step, Binary{*bytes}}));
    }
    if (!change.contents) return absl::OkStatus();
    KINEMA_RETURN_IF_ERROR(
        writer_->Run("DELETE FROM edits WHERE session = ? AND number < ?",
                     {id, Signed(change.first_edit)}));
    KINEMA_RETURN_IF_ERROR(writer_->Run("REPLACE INTO contents VALUES(?, ?)",
                                        {id, Binary{*change.contents}}));
    return Hold(id, change.blobs);
  }

  absl::Status Hold(SessionId id, const std::vector<Blob>& blobs) {
    std::set<std::string> held;
    KINEMA_RETURN_IF_ERROR(
        writer_->ForEach("SELECT sha256 FROM holds WHERE session = ?", {id},
                         [&](const Row& row) { held.emplace(row.Text(0)); }));
    std::set<std::string> going = held;
    for (const Blob& blob : blobs) going.erase(blob.sha256);
    // First, so that new checkpoints can have the room of old ones.
    for (const std::string& sha256 : going)
      KINEMA_RETURN_IF_ERROR(LetGo(id, sha256));
    for (const Blob& blob : blobs) {
      if (blob.bytes) KINEMA_RETURN_IF_ERROR(Insert(blob));
      if (!held.insert(blob.sha256).second) continue;
      KINEMA_RETURN_IF_ERROR(
          writer_->Run("INSERT INTO holds VALUES(?, ?)", {id, blob.sha256}));
    }
    return absl::OkStatus();
  }

  absl::Status LetGo(SessionId id, const std::string& sha256) {
    KINEMA_RETURN_IF_ERROR(writer_->Run(
        "DELETE FROM holds WHERE session = ? AND sha256 = ?", {id, sha256}));
    KINEMA_ASSIGN_OR_RETURN(
        const auto other,
        writer_->Number("SELECT 1 FROM holds WHERE sha256 = ? LIMIT 1",
                        {sha256}));
    if (other) return absl::OkStatus();
    KINEMA_RETURN_IF_ERROR(
        writer_->Run("UPDATE blobs SET upload_time = ? WHERE sha256 = ? AND "
                     "upload_time IS NOT NULL",
                     {std::time(nullptr), sha256}));
    return writer_->rows_changed() > 0 || pins_.Contain(sha256)
               ? absl::OkStatus()
               : Erase(sha256);
  }

  absl::StatusOr<bool> IsWhole(const Blob& blob) {
    std::string_view rest = *blob.bytes;
    bool same = true;
    KINEMA_RETURN_IF_ERROR(writer_->ForEach(
        "SELECT bytes FROM parts WHERE sha256 = ? ORDER BY number",
        {blob.sha256}, [&](const Row& row) {
          const std::string_view part = row.Text(0);
          same = same && rest.starts_with(part);
          if (same) rest.remove_prefix(part.size());
        }));
    return same && rest.empty();
  }

  absl::Status Insert(const Blob& blob) {
    const std::string_view bytes = *blob.bytes;
    KINEMA_RETURN_IF_ERROR(
        writer_->Run("INSERT OR IGNORE INTO blobs VALUES(?, ?, NULL)",
                     {blob.sha256, Signed(bytes.size())}));
    if (writer_->rows_changed() == 0) {
      // A session must not come to rest on a damaged copy of what it brought.
      KINEMA_ASSIGN_OR_RETURN(const bool whole, IsWhole(blob));
      if (whole) return absl::OkStatus();
      KINEMA_RETURN_IF_ERROR(
          writer_->Run("DELETE FROM parts WHERE sha256 = ?", {blob.sha256}));
    }
    for (size_t part = 0; part * kPartBytes < bytes.size(); ++part) {
      KINEMA_RETURN_IF_ERROR(
          writer_->Run("REPLACE INTO parts VALUES(?, ?, ?)",
                       {blob.sha256, Signed(part),
                        Binary{bytes.substr(part * kPartBytes, kPartBytes)}}));
    }
    return absl::OkStatus();
  }

  absl::Status Erase(const std::string& sha256) {
    KINEMA_RETURN_IF_ERROR(
        writer_->Run("DELETE FROM blobs WHERE sha256 = ?", {sha256}));
    return writer_->Run("DELETE FROM parts WHERE sha256 = ?", {sha256});
  }

  // But for the newest uploads that fit `budget`.
  absl::Status DropUnheld(uint64_t budget) {
    const int64_t too_old = std::time(nullptr) - options_.keep_uploads.count();
    std::vector<std::string> going;
    uint64_t total = 0;
    KINEMA_RETURN_IF_ERROR(writer_->ForEach(
        "SELECT sha256, size, upload_time, upload_time IS NULL FROM blobs "
        "WHERE sha256 NOT IN (SELECT sha256 FROM holds) "
        "ORDER BY upload_time DESC",
        {}, [&](const Row& row) {
          total += row.Integer(1);
          if (total > budget || row.Integer(2) <= too_old ||
              row.Integer(3) != 0)
            going.emplace_back(row.Text(0));
        }));
    for (const std::string& sha256 : going) {
      if (!pins_.Contain(sha256)) KINEMA_RETURN_IF_ERROR(Erase(sha256));
    }
    return absl::OkStatus();
  }

  const StoreOptions options_;
  const std::unique_ptr<DataFolder> folder_;
  Pins pins_;
  // Two connections, so that reading never waits for a commit.
  std::mutex writing_, reading_;
  const std::unique_ptr<Database> writer_, reader_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<Store>> OpenSqliteStore(
    const StoreOptions& options) {
  KINEMA_ASSIGN_OR_RETURN(auto folder, DataFolder::Open(options.folder));
  const auto open =
      [&](bool writes) -> absl::StatusOr<std::unique_ptr<Database>> {
    auto database = Database::Open(folder->database());
    const absl::Status status = database.ok() && writes
                                    ? Prepare(**database, options)
                                    : database.status();
    if (status.ok()) return database;
    return absl::Status(
        status.code(),
        fmt::format("cannot open {}: {}", folder->database().string(),
                    std::string(status.message())));
  };
  auto writer = open(/*writes=*/true);
  if (absl::IsResourceExhausted(writer.status())) {
    folder->ReleaseRoom();
    writer = open(/*writes=*/true);
  }
  if (!writer.ok()) return writer.status();
  KINEMA_ASSIGN_OR_RETURN(auto reader, open(/*writes=*/false));
  folder->SetRoomAside();
  return std::make_unique<SqliteStore>(options, std::move(folder),
                                       *std::move(writer), std::move(reader));
}

}  // namespace kinema::store
