#include "server/cluster/membership.h"

#include <algorithm>
#include <condition_variable>
#include <functional>
#include <limits>
#include <utility>

#include "core/base/status.h"
#include "server/stream/guarded.h"
#include "spdlog/spdlog.h"

namespace kinema::cluster {
namespace {

constexpr int kOrphansAtOnce = 1000;
constexpr int kRoundsToRestWhenFull = 10;

std::jthread Repeat(std::chrono::milliseconds interval,
                    std::function<void()> work) {
  return std::jthread(
      [interval, work = std::move(work)](const std::stop_token& stop) {
        std::mutex mutex;
        std::unique_lock lock(mutex);
        std::condition_variable_any never;
        while (!never.wait_for(lock, stop, interval,
                               [&] { return stop.stop_requested(); })) {
          Guarded([&] {
            work();
            return absl::OkStatus();
          }).IgnoreError();
        }
      });
}

}  // namespace

Membership::Membership(store::Registry& registry, session::Host& host,
                       Locator& locator, Peers& peers,
                       std::chrono::milliseconds lease)
    : registry_(registry),
      host_(host),
      locator_(locator),
      peers_(peers),
      interval_(std::min(lease / 5, std::chrono::milliseconds(500))) {}

absl::Status Membership::Join(const std::string& address) {
  address_ = address;
  KINEMA_RETURN_IF_ERROR(BeginTerm());
  KINEMA_RETURN_IF_ERROR(Survey());
  renewing_ = Repeat(interval_, [this] { Renew(); });
  tending_ = Repeat(interval_, [this] { Tend(); });
  return absl::OkStatus();
}

absl::Status Membership::BeginTerm() {
  KINEMA_RETURN_IF_ERROR(registry_.Join(address_));
  has_term_ = true;
  host_.DropBefore(registry_.self().term);
  spdlog::info("joined the cluster as {}", address_);
  return registry_.Renew();
}

void Membership::Renew() {
  absl::Status status = has_term_ ? registry_.Renew() : BeginTerm();
  if (absl::IsAborted(status)) {
    spdlog::error(
        "this server's lease has ended, since {}; its sessions go to whoever "
        "is called next",
        std::string(status.message()));
    has_term_ = false;
    host_.DropBefore(std::numeric_limits<int64_t>::max());
    status = BeginTerm();
  }
  if (std::exchange(troubled_, !status.ok()) == !status.ok()) return;
  if (status.ok()) {
    spdlog::info("the store is back");
  } else {
    spdlog::warn("cannot renew the lease: {}", std::string(status.message()));
  }
}

absl::Status Membership::Survey() {
  const int64_t newest = peers_.NewestTerm();
  std::unique_lock lock(mutex_);
  std::erase_if(relayed_,
                [](const auto& entry) { return entry.second.expired(); });
  const auto relayed = relayed_;
  lock.unlock();
  KINEMA_ASSIGN_OR_RETURN(std::vector<store::Member> living,
                          registry_.Survey());
  locator_.Retain(living);
  peers_.Retain(living, newest);
  for (const auto& [term, weak] : relayed) {
    if (std::ranges::find(living, term, &store::Member::term) != living.end())
      continue;
    if (const stream::WatcherPtr watcher = weak.lock()) {
      watcher->Leave();
      watcher->End(absl::UnavailableError(
          "the server that relayed it has left the cluster"));
    }
  }
  lock.lock();
  for (const store::Member& member : living_) {
    if (std::ranges::find(living, member.term, &store::Member::term) ==
        living.end())
      spdlog::info("the server at {} has left the cluster", member.address);
  }
  living_ = std::move(living);
  return absl::OkStatus();
}

void Membership::Tend() {
  if (!registry_.IsCurrent() || !Survey().ok()) return;
  const uint64_t refused = host_.counters().wakes_without_room;
  if (std::exchange(refused_wakes_, refused) != refused)
    rounds_to_rest_ = kRoundsToRestWhenFull;
  if (rounds_to_rest_ > 0) {
    --rounds_to_rest_;
  } else {
    AdoptShare();
  }
}

// Ids are random, and so deal the orphans out evenly. One that stays, since its
// server is stopping or full, is dealt again by other bits.
void Membership::AdoptShare() {
  const std::vector<store::Member> living = Living();
  const auto rank = static_cast<size_t>(
      std::ranges::find(living, registry_.self().term, &store::Member::term) -
      living.begin());
  if (rank == living.size()) return;
  std::map<store::SessionId, int> before = std::exchange(rounds_orphaned_, {});
  for (const store::SessionId id :
       registry_.Orphans(kOrphansAtOnce)
           .value_or(std::vector<store::SessionId>())) {
    const int rounds = before[id];
    rounds_orphaned_[id] = rounds + 1;
    if ((id >> (rounds / 2 % 48)) % living.size() == rank)
      locator_.Look({.id = id}).IgnoreError();
  }
}

void Membership::EndWithTerm(int64_t term, const stream::WatcherPtr& watcher) {
  const std::scoped_lock lock(mutex_);
  relayed_.emplace_back(term, watcher);
}

std::vector<store::Member> Membership::Living() const {
  const std::scoped_lock lock(mutex_);
  return living_;
}

void Membership::Retire() { tending_.request_stop(); }

void Membership::Leave() {
  if (!renewing_.joinable()) return;
  renewing_ = {};
  // It also ends any wait for the database.
  if (const absl::Status left = registry_.Leave(); !left.ok())
    spdlog::warn("the lease is left to lapse: {}", std::string(left.message()));
  tending_ = {};
}

}  // namespace kinema::cluster
