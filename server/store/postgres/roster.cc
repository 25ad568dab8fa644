// Terms and claims. Whether a term has lapsed is told by the database's clock,
// and whether it is current by the server's, so no two clocks need agree.

#include "server/store/postgres/roster.h"

#include <atomic>
#include <mutex>
#include <utility>

#include "core/base/status.h"

namespace kinema::store::postgres {
namespace {

// The foreign key frees their other sessions.
absl::Status EndTerms(Connection& db, const std::vector<int64_t>& terms) {
  KINEMA_RETURN_IF_ERROR(db.Run(
      "DELETE FROM sessions WHERE holder = ANY($1) AND transient", {terms}));
  return db.Run("DELETE FROM servers WHERE term = ANY($1)", {terms});
}

absl::Status EndLapsedTerms(Connection& db) {
  KINEMA_ASSIGN_OR_RETURN(const Rows lapsed,
                          db.Query("SELECT term FROM servers WHERE lapses < "
                                   "now() FOR UPDATE SKIP LOCKED"));
  std::vector<int64_t> terms(lapsed.size());
  for (int i = 0; i < lapsed.size(); ++i) terms[i] = lapsed.Integer(i, 0);
  return EndTerms(db, terms);
}

Place PlaceIn(const Rows& rows, int row) {
  return {{rows.Integer(row, 0), std::string(rows.Bytes(row, 1))},
          {rows.Integer(row, 2), std::string(rows.Bytes(row, 3))}};
}

class Roster final : public Registry {
 public:
  explicit Roster(std::shared_ptr<Link> link)
      : link_(std::move(link)), lease_(link_->lease()) {}

  Member self() const override { return lease_.holder(); }
  bool IsCurrent() const override { return lease_.CurrentTerm() != 0; }

  absl::Status Join(const std::string& address) override {
    KINEMA_RETURN_IF_ERROR(Leave());
    return OnOwnConnection([&](Connection& db) -> absl::Status {
      KINEMA_ASSIGN_OR_RETURN(
          const Rows made,
          db.Query("INSERT INTO servers VALUES(nextval('fences'), $1, now() + "
                   "$2 * interval '1 ms') RETURNING term",
                   {address, link_->lease_time().count()}));
      lease_.Begin({made.Integer(0, 0), address});
      return absl::OkStatus();
    });
  }

  absl::Status Renew() override {
    const Lease::Clock::time_point asked = Lease::Clock::now();
    if (lease_.is_given_up()) return absl::AbortedError(lease_.why_given_up());
    return OnOwnConnection([&](Connection& db) -> absl::Status {
      KINEMA_ASSIGN_OR_RETURN(
          const Rows renewed,
          db.Query("UPDATE servers SET lapses = now() + $2 * interval '1 ms' "
                   "WHERE term = $1 RETURNING term",
                   {self().term, link_->lease_time().count()}));
      if (renewed.empty()) {
        lease_.GiveUp("it had lapsed");
        return absl::AbortedError(lease_.why_given_up());
      }
      lease_.ExtendTo(asked + link_->lease_time());
      return absl::OkStatus();
    });
  }

  absl::Status Leave() override {
    if (self().term == 0) return absl::OkStatus();
    lease_.GiveUp("the server left");
    return OnOwnConnection([&](Connection& db) {
      return db.Transact([&] { return EndTerms(db, {self().term}); });
    });
  }

  absl::StatusOr<std::vector<Member>> Survey() override {
    for (bool pruned = false;; pruned = true) {
      KINEMA_ASSIGN_OR_RETURN(const Rows rows,
                              link_->Query("SELECT term, address, lapses < "
                                           "now() FROM servers ORDER BY term"));
      std::vector<Member> members;
      bool any_lapsed = false;
      for (int i = 0; i < rows.size(); ++i) {
        members.push_back({rows.Integer(i, 0), std::string(rows.Bytes(i, 1))});
        any_lapsed |= rows.Integer(i, 2) != 0;
      }
      if (!any_lapsed || pruned || !IsCurrent() ||
          Lease::Clock::now() < lenient_until_.load())
        return members;
      KINEMA_RETURN_IF_ERROR(link_->Transact(EndLapsedTerms));
    }
  }

  absl::StatusOr<std::optional<Place>> Locate(const Key& key) override {
    KINEMA_ASSIGN_OR_RETURN(const Rows rows,
                            link_->Query(R"(
        SELECT id, name, term, address FROM sessions LEFT JOIN servers ON term = holder
        WHERE name = $1 OR id = $2 OR request_id = $3)",
                                         {key.name, key.id, key.request_id}));
    if (rows.empty()) return std::nullopt;
    return PlaceIn(rows, 0);
  }

  absl::StatusOr<std::vector<Place>> Page(const std::string& after,
                                          int count) override {
    KINEMA_ASSIGN_OR_RETURN(const Rows rows, link_->Query(R"(
        SELECT id, name, term, address, head FROM sessions LEFT JOIN servers ON term = holder
        WHERE name > $1 ORDER BY name LIMIT $2)",
                                                          {after, count}));
    std::vector<Place> places;
    for (int i = 0; i < rows.size(); ++i)
      places.emplace_back(PlaceIn(rows, i)).session.head = rows.Bytes(i, 4);
    return places;
  }

  absl::StatusOr<std::vector<SessionId>> Orphans(int count) override {
    KINEMA_ASSIGN_OR_RETURN(
        const Rows rows,
        link_->Query(
            "SELECT id FROM sessions WHERE holder IS NULL AND restless "
            "ORDER BY random() LIMIT $1",
            {count}));
    std::vector<SessionId> ids(rows.size());
    for (int i = 0; i < rows.size(); ++i) ids[i] = rows.Integer(i, 0);
    return ids;
  }

  absl::StatusOr<std::optional<Listing>> Claim(SessionId id) override {
    const int64_t term = lease_.CurrentTerm();
    if (term == 0) return Lapsed();
    KINEMA_ASSIGN_OR_RETURN(const Rows rows, link_->Query(R"(
        UPDATE sessions SET holder = term, fence = nextval('fences') FROM servers
        WHERE id = $1 AND term = $2 AND (holder IS NULL OR holder = $2) AND NOT transient
        RETURNING name, head, fence)",
                                                          {id, term}));
    if (rows.empty()) return std::nullopt;
    return Listing{id, std::string(rows.Bytes(0, 0)),
                   std::string(rows.Bytes(0, 1)), rows.Integer(0, 2)};
  }

  absl::StatusOr<int64_t> NewFence() override {
    if (!IsCurrent()) return Lapsed();
    KINEMA_ASSIGN_OR_RETURN(const Rows rows,
                            link_->Query("SELECT nextval('fences')"));
    return rows.Integer(0, 0);
  }

  absl::StatusOr<std::string> Agree(const std::string& name,
                                    const std::string& proposal) override {
    KINEMA_ASSIGN_OR_RETURN(
        const Rows rows,
        link_->Query(
            "INSERT INTO agreements VALUES($1, $2) ON CONFLICT(name) DO "
            "UPDATE SET name = $1 RETURNING value",
            {name, proposal}));
    return std::string(rows.Bytes(0, 0));
  }

 private:
  // A renewal must not wait for a connection behind large commits.
  absl::Status OnOwnConnection(Link::Work work) {
    const std::scoped_lock lock(mutex_);
    absl::Status status = [&]() -> absl::Status {
      if (own_) {
        absl::Status outcome = work(*own_);
        if (!absl::IsUnavailable(outcome)) return outcome;
        own_.reset();
      }
      KINEMA_ASSIGN_OR_RETURN(own_, link_->Connect());
      return work(*own_);
    }();
    // The others will have been cut off too, and get time to come back.
    if (absl::IsUnavailable(status))
      lenient_until_ = Lease::Clock::now() + link_->lease_time();
    return status;
  }

  const std::shared_ptr<Link> link_;
  Lease& lease_;
  std::atomic<Lease::Clock::time_point> lenient_until_;
  std::mutex mutex_;
  std::unique_ptr<Connection> own_;
};

}  // namespace

std::unique_ptr<Registry> MakeRegistry(std::shared_ptr<Link> link) {
  return std::make_unique<Roster>(std::move(link));
}

}  // namespace kinema::store::postgres
