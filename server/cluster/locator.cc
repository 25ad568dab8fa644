#include "server/cluster/locator.h"

#include <algorithm>
#include <utility>

#include "core/base/names.h"
#include "core/base/status.h"
#include "server/cluster/parcel.h"

namespace kinema::cluster {
namespace {

// No name has a control character.
std::string TextOf(const store::Key& key) {
  return key.id != 0 ? fmt::format("\n{}", key.id) : key.name;
}

}  // namespace

std::optional<store::Member> Locator::Recall(const store::Key& key) {
  if (host_.Detain(key.id != 0 ? host_.NameOf(key.id) : key.name))
    return store::Member();
  const std::scoped_lock lock(mutex_);
  const store::Member* const holder = known_.Find(TextOf(key));
  if (holder == nullptr ||
      std::ranges::find(living_, holder->term, &store::Member::term) ==
          living_.end())
    return std::nullopt;
  return *holder;
}

void Locator::Retain(std::vector<store::Member> living) {
  const std::scoped_lock lock(mutex_);
  living_ = std::move(living);
}

void Locator::Forget(const store::Key& key) {
  const std::scoped_lock lock(mutex_);
  known_.Erase(TextOf(key));
}

Locator::Holder Locator::Look(const store::Key& key) {
  // A claim fails only because another has succeeded, or the term has ended.
  constexpr int kMostAttempts = 4;
  for (int attempt = 0; attempt < kMostAttempts && registry_.IsCurrent();
       ++attempt) {
    KINEMA_ASSIGN_OR_RETURN(const std::optional<store::Place> place,
                            registry_.Locate(key));
    if (!place)
      return key.id != 0
                 ? TokenOutlived()
                 : absl::NotFoundError("no session " + Quoted(key.name));
    const auto& [session, holder] = *place;
    if (holder.term != 0 && holder.term != registry_.self().term) {
      const std::scoped_lock lock(mutex_);
      if (key.request_id.empty()) known_.Put(TextOf(key), holder, 0);
      return holder;
    }
    const std::scoped_lock lock(claiming_[session.id % claiming_.size()]);
    if (host_.Detain(session.name)) return store::Member();
    KINEMA_ASSIGN_OR_RETURN(const std::optional<store::Listing> claimed,
                            registry_.Claim(session.id));
    if (!claimed) continue;
    KINEMA_RETURN_IF_ERROR(host_.Adopt(*claimed));
    Forget({.name = session.name});
    Forget({.id = session.id});
    return store::Member();
  }
  return store::Lapsed();
}

}  // namespace kinema::cluster
