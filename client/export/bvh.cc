// One skeleton's motion in world space, in metres.

#include <cstring>
#include <memory>
#include <numbers>
#include <set>
#include <string>

#include "client/export/formats.h"
#include "client/export/spool.h"
#include "client/footage/skinning.h"

namespace kinema::exporting {
namespace {

// In degrees about Z, X and Y: of all that give the rotation, the nearest to
// `before`.
glm::dvec3 EulerNear(Quat rotation, glm::dvec3 before) {
  const glm::dmat3 whole = glm::mat3_cast(normalize(glm::dquat(rotation)));
  const double z = std::atan2(-whole[1][0], whole[1][1]);
  // The other two come from what is left, which is exact even in gimbal lock.
  const glm::dmat3 rest =
      glm::mat3_cast(glm::angleAxis(-z, glm::dvec3(0, 0, 1))) * whole;
  const glm::dvec3 angles =
      glm::degrees(glm::dvec3(z, std::atan2(rest[1][2], rest[1][1]),
                              std::atan2(rest[2][0], rest[0][0])));
  const auto unwound = [&](glm::dvec3 turns) {
    return turns - 360.0 * round((turns - before) / 360.0);
  };
  const glm::dvec3 one = unwound(angles),
                   other = unwound(
                       {angles.x + 180, 180 - angles.y, angles.z + 180});
  return distance(one, before) <= distance(other, before) ? one : other;
}

class BvhWriter : public Writer {
 public:
  explicit BvhWriter(Job& job) : job_(job), spool_(job) {}

  void Add(size_t frame, const Snapshot& snapshot) override {
    const v1::NodeFrame* owner = nullptr;
    for (const v1::NodeFrame& node : snapshot.frame.nodes()) {
      const auto drawable =
          std::ranges::find_if(node.drawables(), &v1::Drawable::has_skeleton);
      if (drawable == node.drawables().end()) {
        if (!node.drawables().empty())
          job_.Warn("left out, since BVH holds one skeleton", node.name());
      } else if (owner != nullptr) {
        return Refuse(
            fmt::format("BVH holds one skeleton; choose {} or {} with --node",
                        owner->name(), node.name()));
      } else {
        owner = &node;
        AddPose(frame, node, *drawable,
                *snapshot.rigs.at(drawable->skeleton().rig()));
      }
    }
    if (owner == nullptr)
      Refuse(fmt::format("BVH needs a skeleton, and there is none at step {}",
                         snapshot.frame.step()));
  }

  void Finish() override {
    File file(job_.staging(), job_.output().Name());
    WriteHierarchy(file);
    file.Print("MOTION\nFrames: {}\nFrame Time: {:.9g}\n", poses_.changes,
               1 / job_.options().fps);
    std::vector<Local> locals(bones_.size());
    std::vector<glm::dvec3> angles(bones_.size(), glm::dvec3(0));
    spool_.ForEachChange(poses_, [&](size_t, std::string_view bytes) {
      std::memcpy(&locals[0].offset.x, bytes.data(), bytes.size());
      for (size_t i = 0; i < bones_.size(); ++i) {
        const Vec3 at = locals[i].offset;
        if (bones_[i].slides)
          file.Print("{}{:.6f} {:.6f} {:.6f}", i == 0 ? "" : " ", at.x, at.y,
                     at.z);
        angles[i] = EulerNear(locals[i].rotation, angles[i]);
        file.Print(" {:.5f} {:.5f} {:.5f}", angles[i].x, angles[i].y,
                   angles[i].z);
      }
      file.Write("\n");
    });
  }

 private:
  // In the file's order, each straight after its parent or a sibling's last
  // descendant.
  struct Bone {
    std::string name;
    // In the rig, or -1 for the node, which joins several roots.
    int joint = -1;
    int parent = -1, depth = 0;
    // Undoes its turn in the bind pose, since a BVH skeleton rests with none.
    Quat unbind = {1, 0, 0, 0};
    Vec3 offset = Vec3(0), tip = Vec3(0);
    bool slides = false;
    float scale = 1;
  };
  struct Local {
    Vec3 offset;
    Quat rotation;
  };

  void Refuse(const std::string& why) {
    job_.Fail(absl::FailedPreconditionError(why));
  }

  void ListBones(const v1::NodeFrame& node, const footage::Rig& rig) {
    // Each joint's are one place on, after the roots.
    std::vector<std::vector<int>> children(rig.size() + 1);
    for (int i = rig.size() - 1; i >= 0; --i)
      children[rig.parent(i) + 1].push_back(i);
    std::map<int, Quat> unbinds;
    for (const v1::Skin& skin : rig.message.skins()) {
      for (int i = 0; i < skin.joints_size(); ++i)
        unbinds.emplace(
            skin.joints(i),
            Pose::Of(footage::MatrixAt(skin.inverse_bind_matrices(), i))
                .rotation);
    }
    std::set<std::string> taken;
    std::vector<Bone> waiting = {
        {.joint = children[0].size() == 1 ? children[0][0] : -1,
         .slides = true}};
    while (!waiting.empty()) {
      Bone bone = std::move(waiting.back());
      waiting.pop_back();
      const std::string& name =
          bone.joint < 0 ? node.name() : rig.message.joints(bone.joint).name();
      bone.name = OneWord(name);
      while (!taken.insert(bone.name).second) bone.name += '_';
      if (bone.name != name)
        job_.Warn("some joints are renamed, since BVH takes one word for each",
                  node.name());
      if (unbinds.contains(bone.joint)) bone.unbind = unbinds[bone.joint];
      for (const int child : children[bone.joint + 1])
        waiting.push_back({.joint = child,
                           .parent = static_cast<int>(bones_.size()),
                           .depth = bone.depth + 1});
      bones_.push_back(std::move(bone));
    }
  }

  void AddPose(size_t frame, const v1::NodeFrame& node,
               const v1::Drawable& drawable, const footage::Rig& rig) {
    constexpr float kStill = 2e-5F;
    const std::vector<footage::Placement> placements =
        footage::PlacementsOf(node, drawable);
    if (frame == 0) {
      ListBones(node, rig);
      owner_ = {node.id(), rig.size()};
    }
    if (placements.empty() || owner_ != std::pair(node.id(), rig.size()))
      return Refuse(
          "the skeleton does not last; choose its time with --from and --time");
    if (placements.size() > 1)
      job_.Warn("only the first of its figures is kept; glTF keeps them all",
                node.name());
    if (!rig.parts.empty())
      job_.Warn("its meshes are left out; glTF keeps them", node.name());
    const auto& poses = drawable.instances().poses();
    const std::vector<Matrix> joints = footage::JointsOf(
        drawable.skeleton(), rig, poses.empty() ? 0 : poses[0]);
    std::vector<Local> worlds, locals;
    for (Bone& bone : bones_) {
      const Matrix matrix =
          placements[0].matrix *
          (bone.joint < 0 ? footage::kIdentity : joints[bone.joint]);
      const Local world = worlds.emplace_back(
          matrix[3], Pose::Of(matrix).rotation * bone.unbind);
      const Local above =
          bone.parent < 0 ? Local{Vec3(0), {1, 0, 0, 0}} : worlds[bone.parent];
      const Quat back = conjugate(above.rotation);
      const Local& local = locals.emplace_back(
          back * (world.offset - above.offset), back * world.rotation);
      if (frame == 0) bone.scale = footage::ScaleOf(matrix);
      if (std::abs(footage::ScaleOf(matrix) - bone.scale) > 1e-3F * bone.scale)
        job_.Warn("changes of scale only move its joints; glTF keeps them",
                  node.name());
      if (frame == 0 && bone.parent >= 0) bone.offset = local.offset;
      if (frame == 0 && bone.joint >= 0 &&
          !rig.message.joints(bone.joint).tip().empty())
        bone.tip =
            conjugate(world.rotation) *
            footage::Direction(
                matrix, footage::Vec3At(rig.message.joints(bone.joint).tip()));
      if (distance(bone.offset, local.offset) >
          kStill * (1 + length(world.offset) / 10))
        bone.slides = true;
    }
    spool_.Append(poses_, frame, footage::BytesOf(locals));
  }

  void WriteHierarchy(File& file) const {
    const auto line = [&](int depth, const std::string& text) {
      file.Print("{}{}\n", std::string(depth, '\t'), text);
    };
    const auto offset = [](Vec3 v) {
      return fmt::format("OFFSET {:.6f} {:.6f} {:.6f}", v.x, v.y, v.z);
    };
    line(0, "HIERARCHY");
    for (size_t i = 0; i < bones_.size(); ++i) {
      const Bone& bone = bones_[i];
      line(bone.depth, (i == 0 ? "ROOT " : "JOINT ") + bone.name);
      line(bone.depth, "{");
      line(bone.depth + 1, offset(bone.offset));
      line(bone.depth + 1,
           fmt::format("CHANNELS {} Zrotation Xrotation Yrotation",
                       bone.slides ? "6 Xposition Yposition Zposition" : "3"));
      const int next_depth = i + 1 < bones_.size() ? bones_[i + 1].depth : 0;
      if (next_depth > bone.depth) continue;
      line(bone.depth + 1, "End Site");
      line(bone.depth + 1, "{");
      // Importers drop a bone of no length.
      line(bone.depth + 2,
           offset(bone.tip == Vec3(0) ? bone.offset / 4.0F : bone.tip));
      for (int depth = bone.depth + 1; depth >= next_depth; --depth)
        line(depth, "}");
    }
  }

  Job& job_;
  Spool spool_;
  Track poses_;
  std::vector<Bone> bones_;
  // The node's id and the number of its joints.
  std::pair<uint64_t, int> owner_;
};

}  // namespace

std::unique_ptr<Writer> OpenBvh(Job& job) {
  return std::make_unique<BvhWriter>(job);
}

}  // namespace kinema::exporting
