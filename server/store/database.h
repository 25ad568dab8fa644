// SQLite with statuses. Values reach it only as bound parameters.

#ifndef KINEMA_SERVER_STORE_DATABASE_H_
#define KINEMA_SERVER_STORE_DATABASE_H_

#include <concepts>
#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"

struct sqlite3;
struct sqlite3_stmt;

namespace kinema::store {

// A string is bound as text, and this as a blob.
struct Binary {
  std::string_view bytes;
};

// What it returns lasts until the next row.
class Row {
 public:
  explicit Row(sqlite3_stmt* statement) : statement_(statement) {}

  int64_t Integer(int column) const;
  std::string_view Text(int column) const;

 private:
  sqlite3_stmt* statement_;
};

// One connection. Not thread-safe.
class Database {
 public:
  using Value = std::variant<int64_t, std::string_view, Binary>;
  using Values = std::initializer_list<Value>;

  static absl::StatusOr<std::unique_ptr<Database>> Open(
      const std::filesystem::path& path);
  Database(const Database&) = delete;
  Database& operator=(const Database&) = delete;
  ~Database();

  // For statements without values, which may be several.
  absl::Status Script(const std::string& sql);

  // `sql` is a literal, by whose address the prepared statement is kept.
  absl::Status Run(const char* sql, Values values = {});
  absl::Status ForEach(const char* sql, Values values,
                       absl::FunctionRef<void(const Row&)> take);
  // The first column of the last row, if there is a row.
  absl::StatusOr<std::optional<int64_t>> Number(const char* sql,
                                                Values values = {});

  // Keeps all that `work` did, or on any failure none of it.
  absl::Status Transact(absl::FunctionRef<absl::Status()> work);

  // Moves the write-ahead log into the database, and returns whether readers
  // let it. It waits for them only a moment.
  absl::StatusOr<bool> EmptyLog();

  // Of the last statement.
  int rows_changed() const;

 private:
  explicit Database(sqlite3* connection) : connection_(connection) {}

  absl::Status Check(int result) const;

  sqlite3* const connection_;
  std::map<const char*, sqlite3_stmt*> statements_;
};

}  // namespace kinema::store

#endif  // KINEMA_SERVER_STORE_DATABASE_H_
