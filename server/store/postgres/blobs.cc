#include "server/store/postgres/blobs.h"

#include <algorithm>
#include <set>
#include <string_view>

#include "core/base/status.h"
#include "proto/wire/asset_names.h"

namespace kinema::store::postgres {
namespace {

using Hashes = std::vector<std::string_view>;

// PostgreSQL takes no value over 1 GB, and copies each that it takes.
constexpr size_t kBlobPartBytes = size_t{4} << 20;

// A session must not come to rest on a damaged copy of what it brought.
absl::Status WriteParts(Connection& db, const Blob& blob) {
  KINEMA_ASSIGN_OR_RETURN(
      const Rows kept,
      db.Query("SELECT number, encode(sha256(bytes), 'hex') FROM parts WHERE "
               "sha256 = $1 ORDER BY number",
               {blob.sha256}));
  const std::string_view bytes = *blob.bytes;
  for (int number = 0; number * kBlobPartBytes < bytes.size(); ++number) {
    const std::string_view part =
        bytes.substr(number * kBlobPartBytes, kBlobPartBytes);
    if (number < kept.size() && kept.Integer(number, 0) == number &&
        kept.Bytes(number, 1) == wire::Sha256(part))
      continue;
    KINEMA_RETURN_IF_ERROR(db.Run(
        "INSERT INTO parts VALUES($1, $2, $3) ON CONFLICT(sha256, number) "
        "DO UPDATE SET bytes = excluded.bytes",
        {blob.sha256, number, part}));
  }
  return absl::OkStatus();
}

}  // namespace

absl::Status Upload(Connection& db, const Blob& blob) {
  KINEMA_RETURN_IF_ERROR(db.Run(R"(
      WITH spared AS (INSERT INTO reprieves VALUES($1, true))
      INSERT INTO blobs VALUES($1, $2, true) ON CONFLICT(sha256) DO UPDATE SET is_upload = true)",
                                {blob.sha256, std::ssize(*blob.bytes)}));
  return WriteParts(db, blob);
}

absl::Status Hold(Connection& db, SessionId id,
                  const std::vector<Blob>& blobs) {
  Hashes hashes;
  std::vector<int64_t> sizes;
  for (const Blob& blob : blobs) {
    hashes.push_back(blob.sha256);
    sizes.push_back(static_cast<int64_t>(blob.size));
  }
  KINEMA_RETURN_IF_ERROR(db.Run(R"(
      WITH going AS (DELETE FROM holds WHERE session = $1 AND sha256 <> ALL($2) RETURNING sha256),
           spared AS (INSERT INTO reprieves SELECT sha256, is_upload FROM going JOIN blobs USING(sha256)),
           known AS (INSERT INTO blobs SELECT *, false FROM unnest($2, $3) ORDER BY 1 ON CONFLICT DO NOTHING)
      INSERT INTO holds SELECT $1, unnest($2) ON CONFLICT DO NOTHING)",
                                {id, hashes, sizes}));
  std::set<std::string_view> written;
  for (const Blob& blob : blobs) {
    if (blob.bytes && written.insert(blob.sha256).second)
      KINEMA_RETURN_IF_ERROR(WriteParts(db, blob));
  }
  return absl::OkStatus();
}

absl::StatusOr<std::string> ReadParts(Connection& db,
                                      const std::string& sha256) {
  KINEMA_ASSIGN_OR_RETURN(
      const Rows parts,
      db.Query("SELECT bytes FROM parts WHERE sha256 = $1 ORDER BY number",
               {sha256}));
  std::string bytes;
  for (int i = 0; i < parts.size(); ++i) bytes += parts.Bytes(i, 0);
  return bytes;
}

absl::Status EraseParts(Connection& db, const std::string& sha256) {
  return db.Run(R"(
      WITH erased AS (DELETE FROM parts WHERE sha256 = $1)
      UPDATE blobs SET is_upload = false WHERE sha256 = $1)",
                {sha256});
}

absl::Status Reprieve(Connection& db, const std::vector<std::string>& hashes) {
  return db.Run("INSERT INTO reprieves SELECT unnest($1), false",
                {Hashes(hashes.begin(), hashes.end())});
}

absl::StatusOr<bool> Sweep(Connection& db, const Options& options,
                           const std::vector<std::string>& pinned) {
  constexpr int kAtOnce = 256;
  KINEMA_ASSIGN_OR_RETURN(
      const Rows swept,
      db.Query(R"(
      WITH due AS (
        DELETE FROM reprieves WHERE ctid = ANY(ARRAY(
          SELECT ctid FROM reprieves
          WHERE (is_upload AND since <= now() - $1 * interval '1 s'
                 OR NOT is_upload AND since <= now() - $2 * interval '1 s') AND sha256 <> ALL($3)
          LIMIT $4 FOR UPDATE SKIP LOCKED))
        RETURNING sha256),
      dropped AS (
        DELETE FROM blobs WHERE sha256 IN (SELECT sha256 FROM due)
          AND NOT EXISTS(SELECT FROM holds WHERE sha256 = blobs.sha256)
          AND NOT EXISTS(SELECT FROM reprieves r WHERE sha256 = blobs.sha256
                         AND since > now() - CASE WHEN r.is_upload THEN $1 ELSE $2 END * interval '1 s'))
      SELECT count(*) FROM due)",
               {std::max(options.keep_uploads, options.keep_unheld).count(),
                options.keep_unheld.count(),
                Hashes(pinned.begin(), pinned.end()), kAtOnce}));
  return swept.Integer(0, 0) == kAtOnce;
}

}  // namespace kinema::store::postgres
