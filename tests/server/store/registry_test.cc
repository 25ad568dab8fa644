// Leases and fences. A lease is made to lapse in the database, behind the back
// of its server, which is how a frozen one finds it.

#include "server/store/registry.h"

#include <atomic>
#include <chrono>
#include <string>
#include <thread>
#include <vector>

#include "gtest/gtest.h"
#include "server/store/postgres/link.h"
#include "server/store/postgres/open.h"
#include "tests/server/store/changes.h"
#include "tests/support/matchers.h"
#include "tests/support/postgres.h"

namespace kinema::store {
namespace {

using postgres::SharedStore;
using test::BlobOf;
using test::Creation;
using test::Fails;
using test::Must;

class RegistryTest : public testing::Test {
 protected:
  SharedStore Join(const std::string& address,
                   std::chrono::seconds keep_unheld = {}) {
    SharedStore server = Must(postgres::Open({.url = postgres_.url(),
                                              .lease = std::chrono::hours(1),
                                              .keep_unheld = keep_unheld}));
    Must(server.registry->Join(address));
    Must(server.registry->Renew());
    return server;
  }

  static Listing Create(const SharedStore& server, Change change) {
    change.session.fence = Must(server.registry->NewFence());
    Must(test::Commit(*server.store, {change}));
    return change.session;
  }

  static absl::Status Write(const SharedStore& server, Listing session,
                            const std::string& text,
                            Change::Kind kind = Change::Kind::kUpdate) {
    session.head = text;
    return test::Commit(*server.store,
                        {{.kind = kind, .session = session, .contents = text}});
  }

  static Listing Take(const SharedStore& server, SessionId id) {
    return Must(server.registry->Claim(id)).value_or(Listing());
  }

  void Lapse(const SharedStore& server) {
    postgres_.Ask("UPDATE servers SET lapses = '-infinity' WHERE term = " +
                  std::to_string(server.registry->self().term));
  }

  test::Postgres postgres_;
};

TEST_F(RegistryTest, AServerThatSleptThroughItsLeaseWritesNothing) {
  const SharedStore sleeper = Join("a"), heir = Join("b");
  const Listing stale = Create(sleeper, Creation(1));
  Must(Write(sleeper, stale, "acknowledged"));
  EXPECT_EQ(Take(heir, 1).id, 0);

  Lapse(sleeper);
  EXPECT_EQ(Must(heir.registry->Survey()).size(), 1);
  const Listing taken = Take(heir, 1);
  EXPECT_EQ(taken.head, "acknowledged");
  EXPECT_GT(taken.fence, stale.fence);

  ASSERT_TRUE(sleeper.registry->IsCurrent());
  EXPECT_TRUE(
      absl::IsUnavailable(Write(sleeper, stale, "", Change::Kind::kRemove)));
  Must(Write(sleeper, stale, "", Change::Kind::kRelease));
  EXPECT_TRUE(absl::IsUnavailable(Write(sleeper, stale, "late")));
  EXPECT_FALSE(sleeper.registry->IsCurrent());
  EXPECT_TRUE(absl::IsAborted(sleeper.registry->Renew()));
  EXPECT_EQ(Must(heir.store->Read(1)).contents, "acknowledged");
  Must(Write(heir, taken, "next"));
}

TEST_F(RegistryTest, AnOldFenceIsNoGoodEvenToTheServerThatHasTheSessionAgain) {
  const SharedStore server = Join("a");
  const Listing stale = Create(server, Creation(1));
  Must(server.registry->Join("a"));
  Must(server.registry->Renew());
  const Listing taken = Take(server, 1);
  EXPECT_TRUE(absl::IsUnavailable(Write(server, stale, "late")));
  Must(Write(server, taken, "next"));
}

TEST_F(RegistryTest, OneOfManyClaimsSucceeds) {
  constexpr int kSessions = 40;
  const SharedStore maker = Join("maker");
  for (SessionId id = 1; id <= kSessions; ++id) Create(maker, Creation(id));
  Must(maker.registry->Leave());
  std::vector<std::atomic<int>> claims(kSessions);
  {
    std::vector<std::jthread> rivals(4);
    for (std::jthread& rival : rivals) {
      rival = std::jthread([&, server = Join("rival")] {
        for (SessionId id = 1; id <= kSessions; ++id)
          claims[id - 1] += Take(server, id).id == id ? 1 : 0;
      });
    }
  }
  for (const std::atomic<int>& count : claims) EXPECT_EQ(count, 1);
}

TEST_F(RegistryTest, ATermsEndLeavesOrphansAndFreesTransientNames) {
  const SharedStore gone = Join("a"), heir = Join("b");
  Change playing = Creation(2), in_memory = Creation(3);
  playing.restless = true;
  playing.request_id = "request";
  in_memory.transient = true;
  in_memory.contents.reset();
  for (const Change& change : {Creation(1), playing, in_memory})
    Create(gone, change);
  EXPECT_EQ(Must(heir.registry->Locate({.request_id = "request"}))
                .value_or(Place())
                .holder.address,
            "a");
  EXPECT_TRUE(Must(heir.registry->Orphans(9)).empty());
  Must(gone.registry->Leave());
  EXPECT_EQ(Must(heir.registry->Orphans(9)), std::vector<SessionId>{2});
  EXPECT_EQ(Must(heir.registry->Page("", 9)).size(), 2);
  EXPECT_FALSE(Must(heir.registry->Locate({.name = "3"})));
}

TEST_F(RegistryTest, ABlobThatAnotherServerHasPinnedStays) {
  const SharedStore pinner = Join("a", std::chrono::hours(1)),
                    sweeper = Join("b", std::chrono::hours(1));
  const Blob pinned = BlobOf("pinned"), loose = BlobOf("loose");
  Must(Write(sweeper, Create(sweeper, Creation(1, {pinned, loose})), "",
             Change::Kind::kRemove));
  const Pin pin = pinner.store->PinBlobs({pinned.sha256});
  postgres_.Ask("UPDATE reprieves SET since = since - interval '2 hours'");
  Must(pinner.store->Collect());
  Must(sweeper.store->Collect());
  EXPECT_TRUE(sweeper.store->ReadBlob(pinned.sha256).ok());
  EXPECT_FALSE(sweeper.store->ReadBlob(loose.sha256).ok());
}

TEST_F(RegistryTest, ACommitRidesOutACrashOfTheDatabase) {
  const SharedStore server = Join("a");
  const Listing session = Create(server, Creation(1));
  Must(Write(server, session, "before"));
  postgres_.Crash();
  std::jthread patient([&] {
    EXPECT_EQ(Must(server.store->Read(1)).contents, "before");
    Must(Write(server, session, "after"));
  });
  postgres_.Start();
  patient.join();
  Must(server.registry->Renew());
}

TEST_F(RegistryTest, ALongStatementIsAwaitedWhileTheLeaseIsRenewed) {
  using std::chrono::milliseconds;
  postgres::Link link(postgres_.url(), milliseconds(200));
  link.lease().Begin({.term = 1});
  link.lease().ExtendTo(postgres::Lease::Clock::time_point::max());
  Must(link.Query("SELECT pg_sleep(0.6)"));
  link.lease().ExtendTo({});
  EXPECT_TRUE(
      absl::IsUnavailable(link.Query("SELECT pg_sleep(3600)").status()));
  EXPECT_TRUE(link.lease().is_given_up());
}

TEST_F(RegistryTest, AnUploadTooLargeForTheSocketEndsOnAFrozenDatabase) {
  postgres::Link link(postgres_.url(), std::chrono::milliseconds(200));
  link.lease().Begin({.term = 1});
  link.lease().ExtendTo(postgres::Lease::Clock::time_point::max());
  const std::string bytes(size_t{32} << 20, 'x');
  const auto measure = [&] { return link.Query("SELECT length($1)", {bytes}); };
  EXPECT_EQ(Must(measure()).Integer(0, 0), bytes.size());
  postgres_.Freeze();
  link.lease().ExtendTo({});
  EXPECT_TRUE(absl::IsUnavailable(measure().status()));
}

TEST_F(RegistryTest, RefusesWhatItMustNotWriteTo) {
  EXPECT_EQ(Must(Join("a").registry->Agree("token", "first")), "first");
  EXPECT_EQ(Must(Join("b").registry->Agree("token", "second")), "first");
  postgres_.Ask("UPDATE format SET version = 2");
  EXPECT_TRUE(Fails(postgres::Open({.url = postgres_.url()}),
                    {"format 2", "later release"}));
  postgres_.Ask("DROP TABLE format");
  EXPECT_TRUE(
      Fails(postgres::Open({.url = postgres_.url()}), {"not Kinema's"}));
  const absl::Status garbled =
      postgres::Open({.url = postgres_.url() + "?password=secret%zz"}).status();
  EXPECT_TRUE(Fails(garbled, {"not a URL"}));
  EXPECT_FALSE(Fails(garbled, {"secret"}));
}

}  // namespace
}  // namespace kinema::store
