// Saved sessions. An input is a Manifest and, after a mark, a Recipe, both
// before compression. The target makes the file around them, with true hashes.
// A blob's `size` says which it is: the recipe, a state, or a file.

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/parallel.h"
#include "google/protobuf/text_format.h"
#include "proto/wire/compression.h"
#include "server/history/archive.h"
#include "server/history/memory_budget.h"
#include "server/history/replay.h"
#include "server/history/workshop.h"
#include "stored.pb.h"
#include "tests/fuzz/target.h"
#include "tests/fuzz/world/onlooker.h"
#include "tests/fuzz/world/samples.h"

namespace kinema::fuzz {
namespace {

constexpr std::string_view kRecipeFollows = "\xffRECIPE";

template <typename T>
T FromText(const std::string& text) {
  T message;
  Require(google::protobuf::TextFormat::ParseFromString(text, &message), text);
  return message;
}

const stored::Recipe& SeedRecipe() {
  static const auto recipe = FromText<stored::Recipe>(R"(
    scene {
      nodes { name: "floor" shape { plane {} } collider {} }
      nodes { name: "ball" position { y: 0.5 } shape { sphere {} } rigid {} }
      nodes { name: "jet" parent: "ball" particles { per_second: 60 } }
    }
    node_ids: [1, 2, 3] next_id: 4 files {})");
  return recipe;
}

const std::string& StateAtStepOne() {
  static const std::string state = [] {
    World world = Load(SeedRecipe().scene()).value().world;
    Require(world.Step().ok(), "the seed steps");
    return wire::Compress(world.Save());
  }();
  return state;
}

std::string RecordOf(char kind, const history::Blob& blob) {
  const uint64_t size = blob.size;
  return kind +
         std::string(reinterpret_cast<const char*>(&size), sizeof(size)) +
         blob.sha256 + *blob.bytes;
}

std::string FileOf(stored::Manifest manifest, std::string_view recipe) {
  const std::array blobs = {history::MakeBlob(wire::Compress(recipe)),
                            history::MakeBlob(StateAtStepOne()),
                            history::MakeBlob("v 0 0 0")};
  const auto name = [&](stored::Blob* blob) {
    if (blob->size() < blobs.size())
      blob->set_sha256(blobs[blob->size()].sha256);
  };
  stored::Contents& contents = *manifest.mutable_contents();
  if (contents.has_origin()) name(contents.mutable_origin());
  for (stored::Asset& asset : *contents.mutable_assets())
    name(asset.mutable_file());
  for (stored::Checkpoint& checkpoint : *contents.mutable_checkpoints()) {
    name(checkpoint.mutable_recipe());
    name(checkpoint.mutable_state());
  }
  std::string file = "KINEMA SESSION\n" + std::string("\1\0\0\0", 4);
  for (const history::Blob& blob : blobs) file += RecordOf('B', blob);
  return file + RecordOf('M', history::MakeBlob(wire::Compress(
                                  manifest.SerializeAsString())));
}

// As a server would, but for a few steps only.
bool ReplayFile(const std::string& file) {
  constexpr int kMostAdvances = 8;
  absl::StatusOr<history::Archive> archive =
      history::Archive::Read(file, kSmallWorld.world_bytes);
  if (!archive.ok()) return false;
  history::MemoryBudget memory(8 * kSmallWorld.world_bytes, [] {});
  history::Workshop workshop(kSmallWorld, SampleFiles(), nullptr, memory);
  history::Replay replay(std::move(archive->history), workshop,
                         static_cast<int64_t>(archive->head.session().step()));
  for (int i = 0; i < kMostAdvances && !replay.done(); ++i) {
    if (!replay.Advance().ok()) return false;
  }
  if (!replay.done()) return false;
  Exercise(replay.cursor()->world(), 1);
  history::History& past = replay.history();
  past.Thin(0, replay.cursor()->point());
  past.EndAt(replay.cursor()->point());
  history::ArchiveWriter writer(archive->head, past, workshop);
  while (!writer.done() && writer.Next().ok()) continue;
  return true;
}

bool LoadSession(std::string_view bytes) {
  const size_t mark = bytes.find(kRecipeFollows);
  stored::Manifest manifest;
  bool accepted = false;
  ThreadPool(1).Run([&] {
    if (mark == std::string_view::npos ||
        !manifest.ParseFromString(std::string(bytes.substr(0, mark)))) {
      accepted = ReplayFile(std::string(bytes));
    } else {
      accepted = ReplayFile(
          FileOf(manifest, bytes.substr(mark + kRecipeFollows.size())));
    }
  });
  return accepted;
}

std::vector<std::string> EditedSessions() {
  auto manifest = FromText<stored::Manifest>(R"(
    head { session { step: 2 last_step: 3 } last_hash: 1 }
    contents {
      origin {}
      checkpoints { step: 1 hash: 1 recipe {} state { size: 1 } }
      assets { file { size: 2 } edit_count: 1 }
    })");
  std::vector<std::string> seeds = {
      FileOf(manifest, SeedRecipe().SerializeAsString())};
  stored::Manifest::Entry& entry = *manifest.add_entries();
  entry.set_step(1);
  for (const std::string edit :
       {R"(set { target: "ball.position" value: [0, 2, 0] })",
        R"(set { target: "ball.rotation" text: "{euler_degrees: [1, 2, 3]}" })",
        R"(set { target: "jet.particles.per_second" value: 90 })",
        R"(reset { target: "ball.scale" })",
        R"(push { target: "ball" force { x: 1 } point { y: 1 } seconds: 1 })",
        R"(grab { target: "ball" to { y: 1 } seconds: 1 })",
        R"(add { nodes { name: "box" shape { box {} } rigid { mass: 2 } } })",
        R"(remove { name: "ball" with_children: true })"}) {
    entry.set_edits(
        FromText<stored::Edits>("edits {" + edit + "}").SerializeAsString());
    seeds.push_back(manifest.SerializeAsString() + std::string(kRecipeFollows) +
                    SeedRecipe().SerializeAsString());
  }
  return seeds;
}

const bool kSession = Add({"session", LoadSession, EditedSessions});

}  // namespace
}  // namespace kinema::fuzz
