// libpq with statuses. Values reach it only as bound parameters.

#ifndef KINEMA_SERVER_STORE_POSTGRES_CONNECTION_H_
#define KINEMA_SERVER_STORE_POSTGRES_CONNECTION_H_

#include <chrono>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"

struct pg_conn;
struct pg_result;

namespace kinema::store::postgres {

// A `bigint`, a `bytea`, or an array of either, in the binary form. Text goes
// as `bytea` too, and so sorts by its bytes in a database of any encoding.
class Value {
 public:
  // NOLINTBEGIN(google-explicit-constructor): a call lists its values plainly.
  Value(int64_t number);
  Value(std::string_view bytes);
  Value(const std::string& bytes) : Value(std::string_view(bytes)) {}
  Value(const std::vector<int64_t>& numbers);
  Value(const std::vector<std::string_view>& strings);
  // NOLINTEND(google-explicit-constructor)

  unsigned type() const { return type_; }
  std::string_view bytes() const { return own_.empty() ? borrowed_ : own_; }

 private:
  unsigned type_;
  std::string own_;
  std::string_view borrowed_ = "";
};

class Rows {
 public:
  explicit Rows(pg_result* result);

  int size() const;
  bool empty() const { return size() == 0; }
  // A null is 0, or empty.
  int64_t Integer(int row, int column) const;
  std::string_view Bytes(int row, int column) const;

 private:
  friend class Connection;
  std::unique_ptr<pg_result, void (*)(pg_result*)> result_;
};

// Not thread-safe. What is worth another try is UNAVAILABLE.
class Connection {
 public:
  // Whether to wait on for a statement after so long a silence. If not, the
  // statement may yet be done, and the connection is of no more use.
  using Patience = std::function<bool(std::chrono::milliseconds silence)>;

  // A machine that is silent for `timeout` is taken for dead, at either end.
  // That of a frozen database still answers, so `patience` sees to those.
  static absl::StatusOr<std::unique_ptr<Connection>> Open(
      const std::string& url, std::chrono::milliseconds timeout,
      Patience patience);
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;
  ~Connection();

  bool is_sound() const;

  // For statements without values, which may be several.
  absl::Status Script(const std::string& sql);
  // `sql` is a literal, by whose address the prepared statement is kept.
  absl::StatusOr<Rows> Query(const char* sql,
                             std::initializer_list<Value> values = {});
  absl::Status Run(const char* sql, std::initializer_list<Value> values = {}) {
    return Query(sql, values).status();
  }
  absl::Status Transact(absl::FunctionRef<absl::Status()> work);

 private:
  Connection(pg_conn* connection, Patience patience)
      : connection_(connection), patience_(std::move(patience)) {}

  // The last result of what one of libpq's PQsend functions has `sent`.
  absl::StatusOr<Rows> Take(int sent);
  absl::Status AwaitResult();
  absl::Status StatusOf(const pg_result* result) const;

  pg_conn* const connection_;
  const Patience patience_;
  bool abandoned_ = false;
  std::map<const char*, std::string> statements_;
};

}  // namespace kinema::store::postgres

#endif  // KINEMA_SERVER_STORE_POSTGRES_CONNECTION_H_
