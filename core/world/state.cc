#include "core/world/state.h"

#include <algorithm>
#include <span>
#include <string>

namespace kinema {

size_t Pieces::IndexOf(std::string_view name) const {
  return std::ranges::find(pieces_, name, &Named::name) - pieces_.begin();
}

Pieces::Piece& Pieces::Unshared(size_t index) {
  std::shared_ptr<Piece>& piece = pieces_[index].piece;
  if (piece.use_count() > 1) piece = piece->Clone();
  // The last other owner may just have let go, on another thread.
  std::atomic_thread_fence(std::memory_order_acquire);
  return *piece;
}

void Pieces::Fields(FieldVisitor& visit) {
  for (size_t i = 0; i < pieces_.size(); ++i) {
    Piece& piece = visit.writes() ? Unshared(i) : *pieces_[i].piece;
    visit.Within(pieces_[i].name, [&] { piece.Fields(visit); });
  }
}

void NodeState::Fields(FieldVisitor& visit) {
  visit.Within("properties", [&] { properties.Fields(visit); });
  visit("world", world);
  visit("joints", std::span(joints));
  visit("jumped", jumped);
  visit("edited", edited);
  visit("bodies", bodies);
  visit("forms", forms);
  visit("loads", loads);
  visit("grips", grips);
  pieces.Fields(visit);
}

void State::Fields(FieldVisitor& visit) {
  visit("step", step);
  for (NodeState& node : nodes) {
    visit.Within(std::to_string(node.id), [&] { node.Fields(visit); });
  }
}

}  // namespace kinema
