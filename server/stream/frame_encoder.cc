#include "server/stream/frame_encoder.h"

#include "core/base/status.h"
#include "kinema/v1/frame.pb.h"
#include "server/stream/draft.h"
#include "server/stream/event_encoder.h"
#include "server/stream/node_encoder.h"

namespace kinema::stream {
namespace {

// Joins runs of small nodes, so that each watcher is handed a few long slices
// rather than one for each node. Large nodes are shared, not copied.
class Joiner {
 public:
  void Add(const absl::Cord& piece) {
    constexpr size_t kSmallestShared = size_t{16} << 10;
    if (piece.size() >= kSmallestShared) {
      EndRun();
      joined_.Append(piece);
    } else {
      for (const absl::string_view chunk : piece.Chunks())
        run_.append(chunk.data(), chunk.size());
    }
  }

  size_t size() const { return joined_.size() + run_.size(); }

  absl::Cord Finish() {
    EndRun();
    return std::move(joined_);
  }

 private:
  void EndRun() { joined_.Append(std::exchange(run_, {})); }

  absl::Cord joined_;
  std::string run_;
};

}  // namespace

absl::StatusOr<View> View::Of(const v1::FrameOptions& options,
                              const Model& model) {
  View view = {.look = {options.vertices(), options.surfaces()},
               .hash = options.hash(),
               .events = options.events()};
  for (int i = 0; i < options.nodes_size(); ++i) {
    const absl::StatusOr<int> node = model.FindNode(options.nodes(i));
    if (!node.ok()) {
      return Invalid("frame.nodes[{}]: {}", i,
                     std::string(node.status().message()));
    }
    view.nodes.insert(model.node(*node).name);
  }
  return view;
}

FrameEncoder::FrameEncoder(const World& world, uint64_t revision,
                           ResourceCatalog& catalog, size_t max_frame_bytes)
    : world_(world),
      revision_(revision),
      catalog_(catalog),
      max_frame_bytes_(max_frame_bytes) {}

absl::Status FrameEncoder::CheckSize(size_t bytes) const {
  if (bytes <= max_frame_bytes_) return absl::OkStatus();
  return TooLarge(
      "the frame of step {} takes more than the limit of {} bytes; ask for "
      "fewer nodes, or for no vertices",
      world_.step(), max_frame_bytes_);
}

absl::StatusOr<const FrameEncoder::Fields*> FrameEncoder::NodeFields(
    int node, LookOptions options, Arena& arena) {
  const std::pair key(node, options);
  if (const auto found = nodes_.find(key); found != nodes_.end())
    return &found->second;
  Fields fields;
  const NodeFrame look = world_.Look(node, options, arena);
  const Draft draft = EncodeNode(look, catalog_, fields.used);
  KINEMA_RETURN_IF_ERROR(CheckSize(draft.size()));
  fields.bytes = AsField(v1::Frame::kNodesFieldNumber, draft);
  return &(nodes_[key] = std::move(fields));
}

absl::StatusOr<const FrameEncoder::Fields*> FrameEncoder::ViewFields(
    const View& view, Arena& arena) {
  if (const auto found = views_.find(view); found != views_.end())
    return &found->second;
  if (views_.empty()) catalog_.Prune();
  arena.Reset();

  v1::Frame head;
  head.set_step(world_.step());
  head.set_time(world_.time());
  head.set_revision(revision_);
  head.set_camera(world_.ActiveCamera());
  if (view.hash) {
    if (!hash_) hash_ = world_.Hash();
    head.set_hash(fmt::format("{:016x}", *hash_));
  }
  if (!signals_) signals_ = world_.Signals();
  for (const auto& [name, value] : *signals_)
    (*head.mutable_signals())[std::string(name)] = value;
  Joiner joiner;
  joiner.Add(absl::Cord(head.SerializeAsString()));

  Resources used;
  const Model& model = world_.model();
  for (int i = kRoot + 1; i < model.node_count(); ++i) {
    if (!view.nodes.empty() && !view.nodes.contains(model.node(i).name))
      continue;
    KINEMA_ASSIGN_OR_RETURN(const Fields* node,
                            NodeFields(i, view.look, arena));
    joiner.Add(node->bytes);
    KINEMA_RETURN_IF_ERROR(CheckSize(joiner.size()));
    used.insert(node->used.begin(), node->used.end());
  }
  return &(views_[view] = {joiner.Finish(), std::move(used)});
}

const absl::Cord& FrameEncoder::EventFields(const View& view,
                                            int64_t after_step) {
  const auto [entry, is_new] = events_.try_emplace({view, after_step});
  if (!is_new) return entry->second;
  const Model& model = world_.model();
  const auto is_chosen = [&](LastingPlace place) {
    if (view.nodes.empty()) return true;
    const std::optional<int> node = model.IndexOf(place.node);
    return node && view.nodes.contains(model.node(*node).name);
  };
  v1::Frame frame;
  frame.set_events_truncated(!world_.events().IsWholeAfter(after_step));
  for (const Event& event : world_.events().After(after_step)) {
    if (is_chosen(event.subject) || is_chosen(event.other))
      EncodeEvent(model, event, *frame.add_events());
  }
  return entry->second = frame.SerializeAsString();
}

absl::StatusOr<absl::Cord> FrameEncoder::Encode(
    int field, const View& view, std::optional<int64_t> events_after,
    ResourceLedger& ledger, Arena& arena) {
  KINEMA_ASSIGN_OR_RETURN(const Fields* shared, ViewFields(view, arena));
  absl::Cord resources = ledger.Settle(shared->used);
  absl::Cord events;
  if (view.events)
    events = EventFields(view, events_after.value_or(world_.step() - 1));
  const size_t size = shared->bytes.size() + resources.size() + events.size();
  KINEMA_RETURN_IF_ERROR(CheckSize(size));
  absl::Cord frame(FieldHeader(field, size));
  frame.Append(shared->bytes);
  frame.Append(std::move(resources));
  frame.Append(std::move(events));
  return frame;
}

}  // namespace kinema::stream
