#include "core/world/supports.h"

#include <algorithm>
#include <utility>

#include "core/world/system.h"

namespace kinema {
namespace {

std::pair<int, int> BodyHeldBy(const Support& support) {
  return {support.body.node, support.body.body};
}

}  // namespace

void SupportIndex::Gather(const Model& model, const State& state) {
  supports_.clear();
  for (int node = 0; node < model.node_count(); ++node) {
    for (const auto& component : model.node(node).components) {
      component->AddSupports({model, state, node}, supports_);
    }
  }
  std::ranges::stable_sort(supports_, {}, BodyHeldBy);
}

std::span<const Support> SupportIndex::Of(BodyAddress body) const {
  const auto own = std::ranges::equal_range(
      supports_, std::pair(body.node, body.body), {}, BodyHeldBy);
  return {own.begin(), own.end()};
}

}  // namespace kinema
