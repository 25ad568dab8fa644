#include "server/scene/editor.h"

#include <algorithm>
#include <deque>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>

#include "core/world/system.h"
#include "server/scene/message_check.h"
#include "server/scene/node_compiler.h"
#include "server/scene/push_reader.h"
#include "server/scene/scene_assets.h"
#include "server/scene/values.h"
#include "server/text/scene_text.h"

namespace kinema::scene {
namespace {

// An error for an edit of a size that has been taken once and for all.
absl::Status CheckSizeEdit(const Node& node, PropertyPart part) {
  const std::string& name = node.properties.all()[part.property].name;
  for (const auto& component : node.components) {
    const std::string_view keeper = component->KeeperOfSize();
    // A rope is as thick as its curve is now.
    const bool is_size = name.starts_with("shape.") && keeper != "rope";
    if (keeper.empty() || node.collider || (!is_size && name != "scale"))
      continue;
    return Invalid(
        "`{}` keeps the size that it starts with; replace {} to change its {}",
        keeper, Quoted(node.name), name);
  }
  return absl::OkStatus();
}

absl::Status InEdit(size_t index, const absl::Status& error) {
  return text::SourceMap().Locate(InField(Indexed("edits", index), error));
}

// A file that the client lacks may be one that the session already has.
AssetHashes WithKnownFiles(AssetHashes given, const AssetHashes& known) {
  for (auto& [name, hash] : given) {
    const auto found = known.find(name);
    if (hash.empty() && found != known.end()) hash = found->second;
  }
  return given;
}

// A world's list of nodes while edits add to it and remove from it.
class Restructuring {
 public:
  Restructuring(const World& world, const Blueprint& blueprint,
                const AssetHashes& hashes, AssetLibrary& library,
                const Limits& limits)
      : text_limits_(limits.text),
        settings_(world.model().settings()),
        nodes_(world.model().nodes()),
        blueprint_(std::make_shared<Blueprint>(blueprint)),
        hashes_(WithKnownFiles(hashes, blueprint.assets)),
        assets_(hashes_, library),
        compiler_(assets_, settings_, world.time(), *blueprint_, limits) {
    blueprint_->files_from[blueprint.next_id] = hashes_;
    for (const v1::Node& node : blueprint.scene.nodes()) {
      present_.emplace(node.name(), present_.size());
    }
  }

  absl::Status Add(const v1::AddNodes& add, size_t edit) {
    if (add.has_text() == !add.nodes().empty()) {
      return InEdit(edit,
                    InField("add", Invalid("takes either nodes or text")));
    }
    text::LocatedScene& read = sources_.emplace_back();
    std::string list = Indexed("edits", edit) + ".add.nodes";
    if (add.has_text()) {
      KINEMA_ASSIGN_OR_RETURN(
          read, text::ReadNodes(add.text().name(), add.text().content(),
                                text_limits_));
      KINEMA_RETURN_IF_ERROR(read.source.Locate(CheckAllKnown(read.scene)));
      list = "nodes";
    }
    const auto& added = add.has_text() ? read.scene.nodes() : add.nodes();
    for (int i = 0; i < added.size(); ++i) {
      KINEMA_ASSIGN_OR_RETURN(
          nodes_.emplace_back(),
          compiler_.Compile(added[i], {&read.source, Indexed(list, i)}));
      // Linking refuses a second node of one name.
      present_.emplace(added[i].name(), blueprint_->scene.nodes_size());
      *blueprint_->scene.add_nodes() = added[i];
    }
    return absl::OkStatus();
  }

  absl::Status Remove(const v1::RemoveNode& remove) {
    if (!present_.contains(remove.name())) {
      std::vector<std::string> names;
      names.reserve(present_.size());
      for (const auto& [name, index] : present_) names.push_back(name);
      return InField("remove.name",
                     Invalid("no node is named {}{}", Quoted(remove.name()),
                             SuggestName(remove.name(), names)));
    }
    std::multimap<std::string, std::string> children;
    if (remove.with_children()) children = ChildrenByParent();
    for (std::vector<std::string> going = {remove.name()}; !going.empty();) {
      const auto node = present_.extract(going.back());
      going.pop_back();
      if (node.empty()) continue;
      removed_.insert(node.mapped());
      const auto [first, last] = children.equal_range(node.key());
      for (auto i = first; i != last; ++i) going.push_back(i->second);
    }
    return absl::OkStatus();
  }

  absl::Status Finish(AppliedEdits& applied) {
    KINEMA_RETURN_IF_ERROR(assets_.CheckNoneMissing());
    std::vector<std::shared_ptr<const Node>> kept = {nodes_[kRoot]};
    auto& sources = *blueprint_->scene.mutable_nodes();
    for (int i = 0; i < sources.size(); ++i) {
      const std::shared_ptr<const Node>& node = nodes_[i + 1];
      if (removed_.contains(i)) {
        blueprint_->Forget(node->id);
        continue;
      }
      sources.SwapElements(i, static_cast<int>(kept.size()) - 1);
      kept.push_back(node);
    }
    while (std::cmp_greater_equal(sources.size(), kept.size())) {
      sources.RemoveLast();
    }
    const auto model = Model::Link(settings_, std::move(kept));
    if (!model.ok()) return Locate(model.status());
    for (const auto& [name, hash] : hashes_) blueprint_->assets[name] = hash;
    blueprint_->model = *model;
    blueprint_->DropUnusedFiles();
    applied = {blueprint_, {.model = *model}};
    return absl::OkStatus();
  }

  std::vector<v1::Diagnostic> TakeWarnings(const World& edited) {
    compiler_.WarnOfDoubts(edited);
    return compiler_.TakeWarnings();
  }

  // For an error that InNode ties to any node, old or new.
  absl::Status Locate(const absl::Status& error) const;

 private:
  std::multimap<std::string, std::string> ChildrenByParent() const {
    std::multimap<std::string, std::string> children;
    for (const auto& [name, index] : present_) {
      std::string_view parent = blueprint_->scene.nodes(index).parent();
      if (parent.empty()) continue;
      children.emplace(TakeName(parent,
                                [&](std::string_view candidate) {
                                  return present_.contains(candidate);
                                }),
                       name);
    }
    return children;
  }

  text::Limits text_limits_;
  Settings settings_;
  // The root, and then one for each of the blueprint's.
  std::vector<std::shared_ptr<const Node>> nodes_;
  std::shared_ptr<Blueprint> blueprint_;
  // Indices into the blueprint's nodes.
  std::map<std::string, int, std::less<>> present_;
  std::set<int> removed_;
  AssetHashes hashes_;
  SceneAssets assets_;
  NodeCompiler compiler_;
  std::deque<text::LocatedScene> sources_;
};

// For a node that was already in the world, and so has no line to point at.
absl::Status Blame(std::span<const std::shared_ptr<const Node>> nodes,
                   const absl::Status& error) {
  const auto node =
      std::ranges::find(nodes, NodeOf(error).value_or(0), &Node::id);
  const std::string name = node == nodes.end() ? "" : (*node)->name;
  return text::SourceMap().Locate(
      Invalid("the edit would break {}: {}",
              JoinPath(name.empty() ? "" : NameInAddress(name), FieldOf(error)),
              std::string(error.message())));
}

absl::Status Restructuring::Locate(const absl::Status& error) const {
  return compiler_.Locate(error).value_or(Blame(nodes_, error));
}

absl::StatusOr<PropertyWrite> ReadSet(const v1::SetProperty& set,
                                      const Model& model) {
  if (set.target() == "rate" || set.target() == "seed") {
    return InField("target", Invalid("a session keeps the {} that it was "
                                     "created with",
                                     set.target()));
  }
  KINEMA_ASSIGN_OR_RETURN(const PropertyAddress target,
                          InField("target", model.FindProperty(set.target())));
  const Node& node = model.node(target.node);
  if (node.IsTracked(target.part)) {
    return InField("target",
                   Invalid("a track drives {}, and would overwrite the value",
                           Quoted(set.target())));
  }
  KINEMA_RETURN_IF_ERROR(InField("target", CheckSizeEdit(node, target.part)));
  absl::StatusOr<v1::SetProperty> given = set;
  if (!set.text().empty()) {
    if (!set.value().empty() || set.has_rotation()) {
      return Invalid("takes only one of value, rotation and text");
    }
    given = text::ReadPropertyValue(set.text());
  }
  const absl::StatusOr<Numbers> value =
      given.ok() ? ReadPropertyValue(
                       node.properties, target.part, given->value(),
                       given->has_rotation() ? &given->rotation() : nullptr)
                 : given.status();
  if (value.ok()) return PropertyWrite{target, *value};
  return Invalid("{}: {}", Quoted(set.target()),
                 std::string(value.status().message()));
}

absl::StatusOr<PropertyWrite> ReadWrite(const v1::Edit& edit,
                                        const Model& model) {
  if (edit.has_set()) return InField("set", ReadSet(edit.set(), model));
  KINEMA_ASSIGN_OR_RETURN(
      const PropertyAddress target,
      InField("reset.target", model.FindProperty(edit.reset().target())));
  return PropertyWrite{target, std::nullopt};
}

// The error of the first push or grab that `world` refuses after the rest of
// `edit`, or OK if they are not to blame.
absl::Status BlameHand(World world, WorldEdit edit,
                       std::span<const v1::Edit* const> edits) {
  const std::vector<BodyPush> pushes = std::exchange(edit.pushes, {});
  const std::vector<Grab> grabs = std::exchange(edit.grabs, {});
  if ((pushes.empty() && grabs.empty()) || !world.Apply(edit).ok())
    return absl::OkStatus();
  State state = world.state();
  auto push = pushes.begin();
  auto grab = grabs.begin();
  for (size_t i = 0; i < edits.size(); ++i) {
    absl::Status status;
    if (edits[i]->has_push())
      status = InField("push.target", ApplyPush(world.model(), *push++, state));
    if (edits[i]->has_grab())
      status = InField("grab.target", ApplyGrab(world.model(), *grab++, state));
    KINEMA_RETURN_IF_ERROR(InEdit(i, status));
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<AppliedEdits> ApplyEdits(
    std::span<const v1::Edit* const> edits, const AssetHashes& assets,
    AssetLibrary& library, std::shared_ptr<const Blueprint> blueprint,
    World& world, const Limits& limits) {
  AppliedEdits applied = {.blueprint = std::move(blueprint)};
  std::optional<Restructuring> structure;
  for (size_t i = 0; i < edits.size(); ++i) {
    const v1::Edit& edit = *edits[i];
    KINEMA_RETURN_IF_ERROR(InEdit(i, CheckAllKnown(edit)));
    if (edit.kind_case() == v1::Edit::KIND_NOT_SET) {
      return InEdit(
          i, Invalid("needs one of set, reset, add, remove, push and grab"));
    }
    if (!edit.has_add() && !edit.has_remove()) continue;
    if (!structure) {
      structure.emplace(world, *applied.blueprint, assets, library, limits);
    }
    KINEMA_RETURN_IF_ERROR(edit.has_add()
                               ? structure->Add(edit.add(), i)
                               : InEdit(i, structure->Remove(edit.remove())));
  }
  if (structure) KINEMA_RETURN_IF_ERROR(structure->Finish(applied));

  const Model& model = structure ? *applied.edit.model : world.model();
  for (size_t i = 0; i < edits.size(); ++i) {
    if (edits[i]->has_push()) {
      const absl::StatusOr<BodyPush> push = ReadPush(edits[i]->push(), model);
      if (!push.ok()) return InEdit(i, InField("push", push.status()));
      applied.edit.pushes.push_back(*push);
    }
    if (edits[i]->has_grab()) {
      const absl::StatusOr<Grab> grab = ReadGrab(edits[i]->grab(), model);
      if (!grab.ok()) return InEdit(i, InField("grab", grab.status()));
      applied.edit.grabs.push_back(*grab);
    }
    if (!edits[i]->has_set() && !edits[i]->has_reset()) continue;
    const absl::StatusOr<PropertyWrite> write = ReadWrite(*edits[i], model);
    if (!write.ok()) return InEdit(i, write.status());
    applied.edit.writes.push_back(*write);
  }
  const absl::Status status = world.Apply(applied.edit);
  if (status.ok() && structure)
    applied.warnings = structure->TakeWarnings(world);
  if (status.ok()) return applied;
  KINEMA_RETURN_IF_ERROR(BlameHand(world, applied.edit, edits));
  return structure ? structure->Locate(status) : Blame(model.nodes(), status);
}

}  // namespace kinema::scene
