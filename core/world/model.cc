#include "core/world/model.h"

#include <algorithm>
#include <charconv>
#include <utility>

#include "core/base/status.h"
#include "core/world/system.h"

namespace kinema {

absl::StatusOr<std::shared_ptr<const Model>> Model::Link(
    const Settings& settings, std::vector<std::shared_ptr<const Node>> nodes) {
  Model model;
  model.settings_ = settings;
  model.nodes_ = std::move(nodes);
  model.parents_.resize(model.nodes_.size());
  model.referents_.resize(model.nodes_.size());
  model.affected_.resize(model.nodes_.size());
  for (int i = kRoot + 1; i < model.node_count(); ++i) {
    const Node& node = model.node(i);
    if (!model.names_.Add(node.name)) {
      return InNode(node.id, InField("name", Invalid("another node is named {}",
                                                     Quoted(node.name))));
    }
  }
  for (int i = kRoot; i < model.node_count(); ++i) {
    KINEMA_RETURN_IF_ERROR(InNode(model.node(i).id, model.LinkNode(i)));
  }
  KINEMA_ASSIGN_OR_RETURN(model.schedule_, MakeSchedule(model));
  for (int i = kRoot; i < model.node_count(); ++i) {
    for (const auto& component : model.node(i).components) {
      KINEMA_RETURN_IF_ERROR(
          InNode(model.node(i).id, component->CheckReferences(model, i)));
    }
  }
  return std::make_shared<const Model>(std::move(model));
}

absl::Status Model::LinkNode(int index) {
  const Node& linked = node(index);
  if (!linked.parent.empty()) {
    KINEMA_ASSIGN_OR_RETURN(parents_[index],
                            InField("parent", FindPlace(linked.parent)));
  }
  for (const Reference& reference : linked.references) {
    KINEMA_ASSIGN_OR_RETURN(referents_[index].emplace_back(),
                            InField(reference.field, FindReferent(reference)));
  }
  if (!linked.field) return absl::OkStatus();
  std::vector<int>& affected = affected_[index];
  for (const std::string& name : linked.field->affects) {
    KINEMA_ASSIGN_OR_RETURN(
        const int found,
        InField(fmt::format(
                    "{}.affects[{}]",
                    linked.field->kind == FieldKind::kFlow ? "gas" : "field",
                    affected.size()),
                FindNode(name)));
    affected.push_back(found);
  }
  std::ranges::sort(affected);
  return absl::OkStatus();
}

absl::StatusOr<Model::Referent> Model::FindReferent(
    const Reference& reference) const {
  if (reference.use != Reference::Use::kNumber) {
    return FindPlace(reference.address);
  }
  KINEMA_ASSIGN_OR_RETURN(const PropertyAddress found,
                          FindProperty(reference.address));
  if (found.part.width == 1) return found;
  return Invalid("{} has {} numbers; name one of them",
                 Quoted(reference.address), found.part.width);
}

absl::StatusOr<int> Model::FindNode(std::string_view name) const {
  if (const std::optional<int> index = names_.Find(name)) return *index + 1;
  return Invalid("no node is named {}{}", Quoted(name),
                 SuggestName(name, names_.all()));
}

absl::StatusOr<Place> Model::TakePlace(std::string_view& address) const {
  constexpr size_t kLongestAddress = 2048;
  if (address.size() > kLongestAddress)
    return Invalid("{} is too long", Quoted(address));
  Place place;
  const auto is_node = [&](std::string_view name) {
    return names_.Find(name).has_value();
  };
  KINEMA_ASSIGN_OR_RETURN(place.node, FindNode(TakeName(address, is_node)));
  const Node& found = node(place.node);

  if (address.starts_with('/')) {
    address.remove_prefix(1);
    const auto is_joint = [&](std::string_view name) {
      return found.joints && found.joints->Find(name).has_value();
    };
    KINEMA_ASSIGN_OR_RETURN(place.member,
                            found.FindJoint(TakeName(address, is_joint)));
  } else if (address.starts_with('[')) {
    uint64_t copy = 0;
    const char* end = address.data() + address.size();
    const auto [stop, error] = std::from_chars(address.data() + 1, end, copy);
    if (error != std::errc() || stop == end || *stop != ']') {
      return Invalid("a copy is written like [7], not {}", Quoted(address));
    }
    address = {stop + 1, end};
    KINEMA_ASSIGN_OR_RETURN(place.member, found.FindCopy(copy));
  }
  return place;
}

absl::StatusOr<Place> Model::FindPlace(std::string_view address) const {
  std::string_view rest = address;
  KINEMA_ASSIGN_OR_RETURN(const Place place, TakePlace(rest));
  if (!rest.empty())
    return Invalid("{} is no node, joint or copy", Quoted(address));
  return place;
}

absl::StatusOr<PropertyAddress> Model::FindProperty(
    std::string_view address) const {
  if (const auto own = node(kRoot).properties.Find({}, address); own.ok()) {
    return PropertyAddress{kRoot, *own};
  }
  std::string_view rest = address;
  KINEMA_ASSIGN_OR_RETURN(const Place place, TakePlace(rest));
  if (!rest.starts_with('.')) {
    return Invalid(
        "{} names no property; one is written like \"ball.position\"",
        Quoted(address));
  }
  KINEMA_ASSIGN_OR_RETURN(
      const PropertyPart part,
      node(place.node).properties.Find(place.member, rest.substr(1)));
  return PropertyAddress{place.node, part};
}

std::string Model::AddressOf(int node, int property, int member) const {
  const Node& owner = *nodes_[node];
  const Property& named = owner.properties.all()[property];
  if (node == kRoot) return named.name;
  return AddressOf({node, {named.owner, member}}) + "." + named.name;
}

std::string Model::AddressOf(Place place) const {
  const Node& named = node(place.node);
  const auto [owner, member] = place.member;
  std::string address = NameInAddress(named.name);
  if (owner == Owner::kJoint)
    address += "/" + NameInAddress((*named.joints)[member]);
  if (owner == Owner::kCopy) address += fmt::format("[{}]", member);
  return address;
}

std::optional<int> Model::IndexOf(NodeId id) const {
  // Edits add nodes at the end, so ids grow along the list.
  const auto found = std::ranges::lower_bound(nodes_, id, {}, &Node::id);
  if (found == nodes_.end() || (*found)->id != id) return std::nullopt;
  return static_cast<int>(found - nodes_.begin());
}

}  // namespace kinema
