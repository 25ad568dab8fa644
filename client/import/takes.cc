#include "client/import/takes.h"

#include <algorithm>
#include <span>
#include <utility>

namespace kinema::importing {
namespace {

Take TakeOf(const aiAnimation& animation) {
  Take take = {.name = animation.mName.C_Str()};
  if (animation.mTicksPerSecond > 0) {
    take.ticks_per_second = animation.mTicksPerSecond;
  }
  for (const aiNodeAnim* channel :
       std::span(animation.mChannels, animation.mNumChannels)) {
    take.nodes.emplace(channel->mNodeName.C_Str(), channel);
  }
  for (const aiMeshMorphAnim* channel : std::span(
           animation.mMorphMeshChannels, animation.mNumMorphMeshChannels)) {
    // FBX's are called `NODE*GEOMETRY`.
    const std::string name = channel->mName.C_Str();
    take.morphs.emplace(name.substr(0, name.rfind('*')), channel);
  }
  return take;
}

// COLLADA's animations all play at once, unless they compete for a node.
std::vector<Take> PlayedTogether(std::vector<Take> takes, std::string name) {
  if (takes.empty()) return takes;
  Take whole = {std::move(name), takes[0].ticks_per_second};
  for (Take part : takes) {
    whole.nodes.merge(part.nodes);
    whole.morphs.merge(part.morphs);
    if (!part.nodes.empty() || !part.morphs.empty()) return takes;
  }
  return {whole};
}

// Blender calls a take `OBJECT|ACTION`.
void ShortenNames(std::vector<Take>& takes) {
  const auto action = [](const Take& take) {
    return take.name.substr(take.name.rfind('|') + 1);
  };
  std::map<std::string, int> uses;
  for (const Take& take : takes) ++uses[action(take)];
  for (Take& take : takes) {
    if (uses[action(take)] == 1) take.name = action(take);
  }
}

}  // namespace

std::vector<Take> TakesOf(const Source& source) {
  std::vector<Take> takes;
  for (const aiAnimation* animation :
       std::span(source.scene->mAnimations, source.scene->mNumAnimations)) {
    takes.push_back(TakeOf(*animation));
  }
  if (source.format == Format::kCollada) {
    return PlayedTogether(std::move(takes), source.path.stem());
  }
  ShortenNames(takes);
  return takes;
}

}  // namespace kinema::importing
