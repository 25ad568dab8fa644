#include "server/stream/frame_encoder.h"

#include "core/base/status.h"
#include "kinema/v1/frame.pb.h"
#include "server/stream/draft.h"
#include "server/stream/event_encoder.h"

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

absl::StatusOr<View> View::Of(const v1::FrameOptions& options) {
  const double precision = options.precision();
  if (precision != 0 && !(precision >= 1e-6 && precision <= 1))
    return Invalid("frame.precision: must be from 0.000001 to 1 m, not {}",
                   precision);
  return View{.nodes = {options.nodes().begin(), options.nodes().end()},
              .each = {{options.vertices(), options.surfaces()},
                       precision,
                       !options.omit_measurements()},
              .hash = options.hash(),
              .events = options.events()};
}

absl::StatusOr<View> View::Of(const v1::FrameOptions& options,
                              const Model& model) {
  for (int i = 0; i < options.nodes_size(); ++i) {
    const absl::Status found = model.FindNode(options.nodes(i)).status();
    if (!found.ok())
      return Invalid("frame.nodes[{}]: {}", i, std::string(found.message()));
  }
  return Of(options);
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

absl::StatusOr<const FrameEncoder::EncodedNode*> FrameEncoder::Encoded(
    int node, const NodeOptions& options, Arena& arena) {
  const std::pair key(node, options);
  if (const auto found = nodes_.find(key); found != nodes_.end())
    return &found->second;
  EncodedNode encoded;
  const NodeFrame look = world_.Look(node, options.look, arena);
  const Draft draft = EncodeNode(look, options, catalog_, encoded.used, arena);
  encoded.plain_size = draft.size();
  KINEMA_RETURN_IF_ERROR(CheckSize(draft.size()));
  if (options.precision == 0) {
    encoded.bytes = AsField(v1::Frame::kNodesFieldNumber, draft);
  } else {
    wire::CompactNode compact = draft.Compact();
    compact.id = look.id;
    encoded.compact =
        std::make_shared<const wire::CompactNode>(std::move(compact));
  }
  return &(nodes_[key] = std::move(encoded));
}

absl::StatusOr<FrameEncoder::EncodedView*> FrameEncoder::Encoded(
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
  wire::CompactNodes compact;
  size_t plain_size = 0;
  const Model& model = world_.model();
  for (int i = kRoot + 1; i < model.node_count(); ++i) {
    if (!view.nodes.empty() && !view.nodes.contains(model.node(i).name))
      continue;
    KINEMA_ASSIGN_OR_RETURN(const EncodedNode* node,
                            Encoded(i, view.each, arena));
    KINEMA_RETURN_IF_ERROR(CheckSize(plain_size += node->plain_size));
    joiner.Add(node->bytes);
    if (node->compact) compact.push_back(node->compact);
    used.insert(node->used.begin(), node->used.end());
  }
  EncodedView& encoded = views_[view] = {joiner.Finish(), std::move(used)};
  if (view.each.precision > 0)
    encoded.nodes =
        std::make_shared<const wire::CompactNodes>(std::move(compact));
  return &encoded;
}

const absl::Cord& FrameEncoder::Difference(EncodedView& view, CompactPtr base) {
  // However many watch, and at whatever pace, a frame costs only so much.
  constexpr size_t kMostBases = 8;
  if (view.differences.size() >= kMostBases && !view.differences.contains(base))
    base.reset();
  if (const auto found = view.differences.find(base);
      found != view.differences.end())
    return found->second;
  v1::Frame frame;
  frame.mutable_compact_nodes()->set_is_difference(base != nullptr);
  frame.mutable_compact_nodes()->set_data(
      wire::PackNodes(*view.nodes, base ? *base : wire::CompactNodes()));
  return view.differences[base] = frame.SerializeAsString();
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

absl::StatusOr<absl::Cord> FrameEncoder::Encode(int field, const View& view,
                                                Reader& reader, Arena& arena) {
  KINEMA_ASSIGN_OR_RETURN(EncodedView * shared, Encoded(view, arena));
  absl::Cord frame = shared->bytes;
  if (shared->nodes) frame.Append(Difference(*shared, reader.nodes));
  frame.Append(reader.ledger.Settle(shared->used));
  // So a reader gets each event once, whether frames are skipped or repeated.
  if (view.events)
    frame.Append(EventFields(view, reader.step.value_or(world_.step() - 1)));
  KINEMA_RETURN_IF_ERROR(CheckSize(frame.size()));
  reader.step = world_.step();
  reader.nodes = shared->nodes;
  frame.Prepend(FieldHeader(field, frame.size()));
  return frame;
}

}  // namespace kinema::stream
