#include "server/store/postgres/open.h"

#include "core/base/status.h"
#include "server/store/postgres/link.h"
#include "server/store/postgres/records.h"
#include "server/store/postgres/roster.h"

namespace kinema::store::postgres {
namespace {

constexpr int64_t kSchemaVersion = 1;

// Records and blobs are as in a data folder. A blob that no session holds stays
// until the last of its reprieves has run out.
constexpr const char* kSchema = R"(
CREATE TABLE format(version bigint NOT NULL);
CREATE TABLE agreements(name bytea PRIMARY KEY, value bytea NOT NULL);
CREATE SEQUENCE fences;
CREATE TABLE servers(term bigint PRIMARY KEY, address bytea NOT NULL, lapses timestamptz NOT NULL);
CREATE TABLE sessions(id bigint PRIMARY KEY, name bytea NOT NULL UNIQUE, request_id bytea UNIQUE,
                      holder bigint REFERENCES servers ON DELETE SET NULL, fence bigint NOT NULL,
                      transient boolean NOT NULL, restless boolean NOT NULL, head bytea NOT NULL)
  WITH (fillfactor = 50, toast_tuple_target = 8160);
CREATE INDEX holdings ON sessions(holder, restless);
CREATE TABLE contents(session bigint PRIMARY KEY, bytes bytea NOT NULL);
CREATE TABLE edits(session bigint, number bigint, step bigint NOT NULL, bytes bytea NOT NULL,
                   PRIMARY KEY(session, number));
CREATE TABLE blobs(sha256 bytea PRIMARY KEY, size bigint NOT NULL, is_upload boolean NOT NULL);
CREATE TABLE parts(sha256 bytea REFERENCES blobs ON DELETE CASCADE, number bigint, bytes bytea NOT NULL,
                   PRIMARY KEY(sha256, number));
ALTER TABLE parts ALTER bytes SET STORAGE EXTERNAL;
CREATE TABLE holds(session bigint, sha256 bytea REFERENCES blobs, PRIMARY KEY(session, sha256));
CREATE INDEX holders ON holds(sha256);
CREATE TABLE reprieves(sha256 bytea NOT NULL, is_upload boolean NOT NULL,
                       since timestamptz NOT NULL DEFAULT now());
CREATE INDEX reprieves_by_age ON reprieves(is_upload, since);
CREATE INDEX reprieves_by_blob ON reprieves(sha256, since);
)";

absl::Status PrepareSchema(Connection& db) {
  // Servers that start together take turns. The number is "KNMA".
  KINEMA_RETURN_IF_ERROR(db.Script("SELECT pg_advisory_xact_lock(1263422785)"));
  KINEMA_ASSIGN_OR_RETURN(const Rows found, db.Query(R"(
      SELECT count(DISTINCT n.oid), count(c.oid), count(*) FILTER (WHERE relname IN ('format', 'fences'))
      FROM pg_namespace n LEFT JOIN pg_class c ON relnamespace = n.oid WHERE nspname = 'kinema')"));
  if (found.Integer(0, 1) == 0) {
    // One that was made for us needs no right to make schemas.
    return db.Script(
        fmt::format("{} {} INSERT INTO format VALUES({})",
                    found.Integer(0, 0) == 0 ? "CREATE SCHEMA kinema;" : "",
                    kSchema, kSchemaVersion));
  }
  if (found.Integer(0, 2) < 2)
    return absl::FailedPreconditionError(
        "its schema \"kinema\" is not Kinema's");
  KINEMA_ASSIGN_OR_RETURN(const Rows format,
                          db.Query("SELECT max(version) FROM format"));
  if (format.Integer(0, 0) <= kSchemaVersion) return absl::OkStatus();
  return absl::FailedPreconditionError(fmt::format(
      "it has format {}, from a later release; this one reads up to {}",
      format.Integer(0, 0), kSchemaVersion));
}

}  // namespace

absl::StatusOr<SharedStore> Open(const Options& options) {
  const auto link = std::make_shared<Link>(options.url, options.lease);
  const auto db = link->Connect();
  const absl::Status status =
      db.ok() ? (*db)->Transact([&] { return PrepareSchema(**db); })
              : db.status();
  if (status.ok())
    return SharedStore{MakeStore(link, options), MakeRegistry(link)};
  return absl::Status(
      status.code(), "cannot open the store: " + std::string(status.message()));
}

}  // namespace kinema::store::postgres
