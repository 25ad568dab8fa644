#include "server/store/database.h"

#include <cerrno>
#include <system_error>

#include "absl/cleanup/cleanup.h"
#include "core/base/status.h"
#include "sqlite3.h"

namespace kinema::store {
namespace {

constexpr int kBusyMilliseconds = 10'000;

int Bind(sqlite3_stmt* statement, int index, const Database::Value& value) {
  // A null pointer would bind NULL.
  const auto start = [](std::string_view bytes) {
    return bytes.empty() ? "" : bytes.data();
  };
  if (const auto* number = std::get_if<int64_t>(&value))
    return sqlite3_bind_int64(statement, index, *number);
  if (const auto* text = std::get_if<std::string_view>(&value))
    return sqlite3_bind_text64(statement, index, start(*text), text->size(),
                               SQLITE_STATIC, SQLITE_UTF8);
  const std::string_view bytes = std::get<Binary>(value).bytes;
  return sqlite3_bind_blob64(statement, index, start(bytes), bytes.size(),
                             SQLITE_STATIC);
}

}  // namespace

int64_t Row::Integer(int column) const {
  return sqlite3_column_int64(statement_, column);
}

std::string_view Row::Text(int column) const {
  const auto* bytes =
      static_cast<const char*>(sqlite3_column_blob(statement_, column));
  return {bytes, static_cast<size_t>(sqlite3_column_bytes(statement_, column))};
}

absl::StatusOr<std::unique_ptr<Database>> Database::Open(
    const std::filesystem::path& path) {
  sqlite3* connection = nullptr;
  const int result = sqlite3_open_v2(
      path.c_str(), &connection,
      SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX,
      nullptr);
  std::unique_ptr<Database> database(new Database(connection));
  KINEMA_RETURN_IF_ERROR(database->Check(result));
  sqlite3_busy_timeout(connection, kBusyMilliseconds);
  return database;
}

Database::~Database() {
  for (const auto& [sql, statement] : statements_) sqlite3_finalize(statement);
  sqlite3_close(connection_);
}

absl::StatusOr<bool> Database::EmptyLog() {
  constexpr int kMomentMilliseconds = 20;
  sqlite3_busy_timeout(connection_, kMomentMilliseconds);
  const auto busy = Number("PRAGMA wal_checkpoint(TRUNCATE)");
  sqlite3_busy_timeout(connection_, kBusyMilliseconds);
  if (!busy.ok()) return busy.status();
  return *busy == 0;
}

absl::Status Database::Check(int result) const {
  if (result == SQLITE_OK || result == SQLITE_DONE) return absl::OkStatus();
  int cause = 0;
  if (result == SQLITE_IOERR || result == SQLITE_CANTOPEN) {
    // A failed commit does not pass its cause on, but the log's file knows it.
    sqlite3_file* log = nullptr;
    sqlite3_file_control(connection_, "main", SQLITE_FCNTL_JOURNAL_POINTER,
                         static_cast<void*>(&log));
    if (log != nullptr && log->pMethods != nullptr)
      log->pMethods->xFileControl(log, SQLITE_FCNTL_LAST_ERRNO, &cause);
    if (cause == 0) cause = sqlite3_system_errno(connection_);
  }
  if (result == SQLITE_FULL || cause == ENOSPC || cause == EDQUOT ||
      cause == EFBIG) {
    return TooLarge(
        "the data folder is full: its disk has no room, or it has reached its "
        "limit (--max-data)");
  }
  std::string message =
      std::string("the data folder: ") + sqlite3_errmsg(connection_);
  if (cause != 0) message += ": " + std::generic_category().message(cause);
  return result == SQLITE_CORRUPT || result == SQLITE_NOTADB
             ? absl::DataLossError(message)
             : absl::InternalError(message);
}

absl::Status Database::Script(const std::string& sql) {
  return Check(
      sqlite3_exec(connection_, sql.c_str(), nullptr, nullptr, nullptr));
}

absl::Status Database::ForEach(const char* sql, Values values,
                               absl::FunctionRef<void(const Row&)> take) {
  sqlite3_stmt*& statement = statements_[sql];
  if (statement == nullptr) {
    KINEMA_RETURN_IF_ERROR(Check(sqlite3_prepare_v3(
        connection_, sql, -1, SQLITE_PREPARE_PERSISTENT, &statement, nullptr)));
  }
  const absl::Cleanup reset = [&] {
    sqlite3_reset(statement);
    sqlite3_clear_bindings(statement);
  };
  int index = 0;
  for (const Value& value : values)
    KINEMA_RETURN_IF_ERROR(Check(Bind(statement, ++index, value)));
  int result = SQLITE_OK;
  while ((result = sqlite3_step(statement)) == SQLITE_ROW) take(Row(statement));
  return Check(result);
}

absl::Status Database::Run(const char* sql, Values values) {
  return ForEach(sql, values, [](const Row& /*row*/) {});
}

absl::StatusOr<std::optional<int64_t>> Database::Number(const char* sql,
                                                        Values values) {
  std::optional<int64_t> number;
  KINEMA_RETURN_IF_ERROR(
      ForEach(sql, values, [&](const Row& row) { number = row.Integer(0); }));
  return number;
}

absl::Status Database::Transact(absl::FunctionRef<absl::Status()> work) {
  KINEMA_RETURN_IF_ERROR(Run("BEGIN IMMEDIATE"));
  // Some errors roll back by themselves.
  const absl::Cleanup undo = [&] {
    if (sqlite3_get_autocommit(connection_) == 0) Run("ROLLBACK").IgnoreError();
  };
  KINEMA_RETURN_IF_ERROR(work());
  return Run("COMMIT");
}

int Database::rows_changed() const { return sqlite3_changes(connection_); }

}  // namespace kinema::store
