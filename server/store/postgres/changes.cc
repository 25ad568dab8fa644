#include "server/store/postgres/changes.h"

#include <set>
#include <string_view>
#include <vector>

#include "core/base/status.h"
#include "server/store/postgres/blobs.h"

namespace kinema::store::postgres {
namespace {

using Changes = std::span<const Change* const>;
using Numbers = std::vector<int64_t>;
using Strings = std::vector<std::string_view>;

absl::Status Fenced() {
  return absl::AbortedError("this server no longer holds it");
}

absl::StatusOr<bool> Exists(Connection& db, SessionId id) {
  KINEMA_ASSIGN_OR_RETURN(const Rows rows,
                          db.Query("SELECT FROM sessions WHERE id = $1", {id}));
  return !rows.empty();
}

absl::Status WriteEdits(Connection& db, Changes changes) {
  Numbers ids, ends, owners, numbers, steps;
  Strings bytes;
  for (const Change* change : changes) {
    if (change->kind == Change::Kind::kHeadOnly) continue;
    auto number = static_cast<int64_t>(change->kept_end);
    for (const LoggedEdit& edit : change->new_edits) {
      owners.push_back(change->session.id);
      numbers.push_back(number++);
      steps.push_back(edit.step);
      bytes.push_back(*edit.bytes);
    }
    ids.push_back(change->session.id);
    ends.push_back(number);
  }
  return db.Run(R"(
      WITH cut AS (DELETE FROM edits USING unnest($1, $2) c(id, past) WHERE session = id AND number >= past)
      INSERT INTO edits SELECT * FROM unnest($3, $4, $5, $6)
      ON CONFLICT(session, number) DO UPDATE SET step = excluded.step, bytes = excluded.bytes)",
                {ids, ends, owners, numbers, steps, bytes});
}

absl::Status WriteHistories(Connection& db, Changes changes) {
  KINEMA_RETURN_IF_ERROR(WriteEdits(db, changes));
  for (const Change* change : changes) {
    if (!change->contents) continue;
    KINEMA_RETURN_IF_ERROR(
        db.Run(R"(
        WITH dropped AS (DELETE FROM edits WHERE session = $1 AND number < $2)
        INSERT INTO contents VALUES($1, $3) ON CONFLICT(session) DO UPDATE SET bytes = excluded.bytes)",
               {change->session.id, static_cast<int64_t>(change->first_edit),
                *change->contents}));
    KINEMA_RETURN_IF_ERROR(Hold(db, change->session.id, change->blobs));
  }
  return absl::OkStatus();
}

absl::Status Create(Connection& db, int64_t term, Changes one) {
  const Change& change = *one.front();
  const Listing& session = change.session;
  if (session.fence < term) return Fenced();
  KINEMA_RETURN_IF_ERROR(db.Run(
      "INSERT INTO sessions VALUES($1, $2, nullif($3, ''), $4, $5, $6 <> 0, $7 "
      "<> 0, $8) ON CONFLICT(id) DO NOTHING",
      {session.id, session.name, change.request_id, term, session.fence,
       change.transient ? 1 : 0, change.restless ? 1 : 0, session.head}));
  return WriteHistories(db, one);
}

// Of sessions that all differ, in a few statements however many they are.
absl::Status Update(Connection& db, Lease& lease, Changes changes) {
  Numbers ids, fences, restless;
  Strings heads;
  for (const Change* change : changes) {
    ids.push_back(change->session.id);
    fences.push_back(change->session.fence);
    restless.push_back(change->restless ? 1 : 0);
    heads.push_back(change->session.head);
  }
  KINEMA_ASSIGN_OR_RETURN(const Rows rows,
                          db.Query(R"(
      UPDATE sessions s SET head = c.head, restless = c.restless <> 0
      FROM unnest($1, $2, $3, $4) c(id, fence, restless, head)
      WHERE s.id = c.id AND s.fence = c.fence AND holder IS NOT NULL RETURNING s.id)",
                                   {ids, fences, restless, heads}));
  std::set<SessionId> updated;
  for (int i = 0; i < rows.size(); ++i) updated.insert(rows.Integer(i, 0));
  std::vector<const Change*> held;
  for (const Change* change : changes) {
    if (updated.contains(change->session.id)) {
      held.push_back(change);
      continue;
    }
    KINEMA_ASSIGN_OR_RETURN(const bool exists, Exists(db, change->session.id));
    if (!exists) continue;
    // Where one session of a term has been taken, any may have been.
    if (change->session.fence > lease.holder().term)
      lease.GiveUp("another server has one of its sessions");
    return Fenced();
  }
  return WriteHistories(db, held);
}

absl::Status Remove(Connection& db, const Listing& session) {
  KINEMA_ASSIGN_OR_RETURN(
      const Rows removed,
      db.Query("DELETE FROM sessions WHERE id = $1 AND fence = $2 RETURNING id",
               {session.id, session.fence}));
  if (removed.empty()) {
    KINEMA_ASSIGN_OR_RETURN(const bool exists, Exists(db, session.id));
    return exists ? Fenced() : absl::OkStatus();
  }
  KINEMA_RETURN_IF_ERROR(db.Run(R"(
      WITH dropped AS (DELETE FROM contents WHERE session = $1) DELETE FROM edits WHERE session = $1)",
                                {session.id}));
  return Hold(db, session.id, {});
}

absl::Status Release(Connection& db, const Listing& session) {
  return db.Run(R"(
      WITH ended AS (DELETE FROM sessions WHERE id = $1 AND fence = $2 AND transient)
      UPDATE sessions SET holder = NULL WHERE id = $1 AND fence = $2 AND NOT transient)",
                {session.id, session.fence});
}

// How many at the start can be made together.
size_t CountUpdates(Changes changes) {
  std::set<SessionId> ids;
  for (const Change* change : changes) {
    if ((change->kind != Change::Kind::kUpdate &&
         change->kind != Change::Kind::kHeadOnly) ||
        !ids.insert(change->session.id).second)
      break;
  }
  return ids.size();
}

}  // namespace

absl::Status Apply(Connection& db, Lease& lease, Changes changes) {
  while (!changes.empty()) {
    const Change& first = *changes.front();
    size_t count = 1;
    if (first.kind == Change::Kind::kCreate) {
      KINEMA_RETURN_IF_ERROR(Create(db, lease.holder().term, changes.first(1)));
    } else if (first.kind == Change::Kind::kRemove) {
      KINEMA_RETURN_IF_ERROR(Remove(db, first.session));
    } else if (first.kind == Change::Kind::kRelease) {
      KINEMA_RETURN_IF_ERROR(Release(db, first.session));
    } else {
      count = CountUpdates(changes);
      KINEMA_RETURN_IF_ERROR(Update(db, lease, changes.first(count)));
    }
    changes = changes.subspan(count);
  }
  return absl::OkStatus();
}

}  // namespace kinema::store::postgres
