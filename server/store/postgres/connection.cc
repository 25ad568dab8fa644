#include "server/store/postgres/connection.h"

#include <poll.h>

#include <algorithm>
#include <array>
#include <utility>

#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "core/base/status.h"
#include "libpq-fe.h"

namespace kinema::store::postgres {
namespace {

// From the catalogue pg_type, where they never change.
constexpr Oid kBytea = 17, kBigint = 20, kByteaArray = 1001,
              kBigintArray = 1016;
constexpr int kBinary = 1;
constexpr std::chrono::milliseconds kPatienceInterval(100);

void AppendBigEndian(uint64_t number, int bytes, std::string& out) {
  for (int shift = 8 * (bytes - 1); shift >= 0; shift -= 8)
    out += static_cast<char>(number >> shift);
}

// One dimension, no nulls, the type of an element, the size, and the first
// index.
std::string ArrayHeader(Oid element, size_t size) {
  std::string header;
  for (const uint64_t field : std::array<uint64_t, 5>{1, 0, element, size, 1})
    AppendBigEndian(field, 4, header);
  return header;
}

std::string OnOneLine(const char* message) {
  return absl::StrJoin(
      absl::StrSplit(message, absl::ByAnyChar(" \t\n"), absl::SkipEmpty()),
      " ");
}

absl::StatusCode CodeOf(std::string_view state) {
  // Broken connections, shutdowns, deadlocks, a row that another transaction
  // has just deleted, a standby not yet promoted, and too many connections.
  for (const std::string_view passing :
       {"08", "57", "40", "23503", "25", "53300"}) {
    if (state.starts_with(passing)) return absl::StatusCode::kUnavailable;
  }
  if (state.starts_with("53")) return absl::StatusCode::kResourceExhausted;
  return state == "23505" ? absl::StatusCode::kAlreadyExists
                          : absl::StatusCode::kInternal;
}

}  // namespace

Value::Value(int64_t number) : type_(kBigint) {
  AppendBigEndian(number, 8, own_);
}

Value::Value(std::string_view bytes) : type_(kBytea) {
  // A null pointer would be SQL's null.
  if (!bytes.empty()) borrowed_ = bytes;
}

Value::Value(const std::vector<int64_t>& numbers)
    : type_(kBigintArray), own_(ArrayHeader(kBigint, numbers.size())) {
  for (const int64_t number : numbers) {
    AppendBigEndian(8, 4, own_);
    AppendBigEndian(number, 8, own_);
  }
}

Value::Value(const std::vector<std::string_view>& strings)
    : type_(kByteaArray), own_(ArrayHeader(kBytea, strings.size())) {
  for (const std::string_view bytes : strings) {
    AppendBigEndian(bytes.size(), 4, own_);
    own_ += bytes;
  }
}

Rows::Rows(PGresult* result) : result_(result, PQclear) {}

int Rows::size() const { return PQntuples(result_.get()); }

int64_t Rows::Integer(int row, int column) const {
  uint64_t number = 0;
  for (const char byte : Bytes(row, column))
    number = number << 8 | static_cast<unsigned char>(byte);
  return static_cast<int64_t>(number);
}

std::string_view Rows::Bytes(int row, int column) const {
  return {PQgetvalue(result_.get(), row, column),
          static_cast<size_t>(PQgetlength(result_.get(), row, column))};
}

absl::StatusOr<std::unique_ptr<Connection>> Connection::Open(
    const std::string& url, std::chrono::milliseconds timeout,
    Patience patience) {
  // libpq's own complaint would repeat the password.
  PQconninfoOption* const parsed = PQconninfoParse(url.c_str(), nullptr);
  if (parsed == nullptr)
    return Invalid(
        "it is not a URL like postgresql://USER:PASSWORD@HOST:PORT/DATABASE");
  PQconninfoFree(parsed);

  const std::string milliseconds = std::to_string(timeout.count());
  const std::string seconds =
      std::to_string(std::max<int64_t>(2, timeout.count() / 2000));
  // The URL comes last, and so overrides the rest.
  const std::array<const char*, 7> keys = {
      "fallback_application_name", "connect_timeout",  "keepalives_idle",
      "keepalives_interval",       "tcp_user_timeout", "dbname"};
  const std::array<const char*, 7> values = {
      "kinema-server",      seconds.c_str(), seconds.c_str(), "1",
      milliseconds.c_str(), url.c_str()};
  std::unique_ptr<Connection> opened(new Connection(
      PQconnectdbParams(keys.data(), values.data(), /*expand_dbname=*/1),
      std::move(patience)));
  if (!opened->is_sound() || PQsetnonblocking(opened->connection_, 1) != 0)
    return absl::UnavailableError(
        OnOneLine(PQerrorMessage(opened->connection_)));
  PQsetNoticeProcessor(opened->connection_, [](void*, const char*) {}, nullptr);
  // A frozen server must not keep its rows locked. Every statement goes by an
  // index, and its plan must suit tables that are yet to grow.
  KINEMA_RETURN_IF_ERROR(opened->Script(fmt::format(R"(
      SET search_path = kinema;
      SET idle_in_transaction_session_timeout = {};
      SET default_transaction_isolation = 'read committed';
      SET plan_cache_mode = force_generic_plan;
      SET enable_seqscan = off; SET enable_hashjoin = off;
      SET enable_mergejoin = off; SET jit = off;
      SELECT set_config('synchronous_commit', 'on', false)
        WHERE current_setting('synchronous_commit') = 'off')",
                                                    milliseconds)));
  return opened;
}

Connection::~Connection() { PQfinish(connection_); }

bool Connection::is_sound() const {
  return !abandoned_ && PQstatus(connection_) == CONNECTION_OK;
}

absl::Status Connection::AwaitResult() {
  // Counted in waits, so that a freeze of this server is not blamed on the
  // database.
  std::chrono::milliseconds silence{};
  while (true) {
    const int unsent = PQflush(connection_);
    if (unsent < 0) return StatusOf(nullptr);
    if (unsent == 0 && PQisBusy(connection_) == 0) return absl::OkStatus();
    pollfd socket = {.fd = PQsocket(connection_), .events = POLLIN};
    if (unsent > 0) socket.events |= POLLOUT;
    if (poll(&socket, 1, static_cast<int>(kPatienceInterval.count())) > 0) {
      silence = {};
    } else {
      silence += kPatienceInterval;
      if (!patience_(silence))
        return absl::UnavailableError("the database does not answer");
    }
    if (PQconsumeInput(connection_) == 0) return StatusOf(nullptr);
  }
}

absl::StatusOr<Rows> Connection::Take(int sent) {
  if (sent == 0) return StatusOf(nullptr);
  for (Rows last(nullptr);;) {
    if (absl::Status arrived = AwaitResult(); !arrived.ok()) {
      abandoned_ = true;
      return arrived;
    }
    PGresult* const next = PQgetResult(connection_);
    if (next == nullptr) {
      KINEMA_RETURN_IF_ERROR(StatusOf(last.result_.get()));
      return last;
    }
    last = Rows(next);
  }
}

// Without a result, it is the connection's last error.
absl::Status Connection::StatusOf(const PGresult* result) const {
  const ExecStatusType outcome = PQresultStatus(result);
  if (outcome == PGRES_COMMAND_OK || outcome == PGRES_TUPLES_OK)
    return absl::OkStatus();
  const char* state = PQresultErrorField(result, PG_DIAG_SQLSTATE);
  const char* message = PQresultErrorField(result, PG_DIAG_MESSAGE_PRIMARY);
  return absl::Status(
      is_sound() && state != nullptr ? CodeOf(state)
                                     : absl::StatusCode::kUnavailable,
      OnOneLine(message != nullptr ? message : PQerrorMessage(connection_)));
}

absl::Status Connection::Script(const std::string& sql) {
  return Take(PQsendQuery(connection_, sql.c_str())).status();
}

absl::StatusOr<Rows> Connection::Query(const char* sql,
                                       std::initializer_list<Value> values) {
  std::vector<Oid> types;
  std::vector<const char*> data;
  std::vector<int> lengths;
  for (const Value& value : values) {
    types.push_back(value.type());
    data.push_back(value.bytes().data());
    lengths.push_back(static_cast<int>(value.bytes().size()));
  }
  const int count = static_cast<int>(values.size());
  auto statement = statements_.find(sql);
  if (statement == statements_.end()) {
    std::string name = std::to_string(statements_.size());
    KINEMA_RETURN_IF_ERROR(
        Take(PQsendPrepare(connection_, name.c_str(), sql, count, types.data()))
            .status());
    statement = statements_.emplace(sql, std::move(name)).first;
  }
  const std::vector<int> formats(count, kBinary);
  return Take(PQsendQueryPrepared(connection_, statement->second.c_str(), count,
                                  data.data(), lengths.data(), formats.data(),
                                  kBinary));
}

// COMMIT goes only once the work has been answered. So an attempt that was
// taken for lost either holds its locks already, or never commits.
absl::Status Connection::Transact(absl::FunctionRef<absl::Status()> work) {
  KINEMA_RETURN_IF_ERROR(Script("BEGIN"));
  absl::Status status = work();
  if (status.ok()) return Script("COMMIT");
  Script("ROLLBACK").IgnoreError();
  return status;
}

}  // namespace kinema::store::postgres
