#include "core/rig/clip_matching.h"

#include <cstddef>
#include <map>
#include <optional>
#include <string_view>

#include "core/base/names.h"

namespace kinema {
namespace {

std::vector<std::optional<int>> PairMorphs(const Rig& from, const Rig& to) {
  std::multimap<std::string_view, int> unpaired;
  for (size_t i = 0; i < to.morph_names.size(); ++i) {
    unpaired.emplace(to.morph_names[i], static_cast<int>(i));
  }
  std::vector<std::optional<int>> pairs(from.morph_names.size());
  for (size_t i = 0; i < pairs.size(); ++i) {
    const auto found = unpaired.lower_bound(from.morph_names[i]);
    if (found == unpaired.end() || found->first != from.morph_names[i])
      continue;
    pairs[i] = found->second;
    unpaired.erase(found);
  }
  return pairs;
}

}  // namespace

MatchedClip MatchClip(const ClipKeys& keys, const Rig& from, const Rig& to) {
  const std::vector<std::optional<int>> morphs = PairMorphs(from, to);
  MatchedClip matched = {.keys = {keys.name, keys.duration, {}}};
  NameList unmatched;
  for (const Channel& channel : keys.channels) {
    const bool is_morph = channel.path == Channel::Path::kMorph;
    const std::string& name = is_morph ? from.morph_names[channel.target]
                                       : from.skeleton.names[channel.target];
    if (const std::optional<int> target =
            is_morph ? morphs[channel.target] : to.skeleton.names.Find(name)) {
      matched.keys.channels.emplace_back(channel).target = *target;
    } else {
      unmatched.Add(name);
    }
  }
  matched.unmatched.assign(unmatched.all().begin(), unmatched.all().end());
  return matched;
}

}  // namespace kinema
