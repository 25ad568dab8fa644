// A node's `capture`.

#include <algorithm>

#include "absl/strings/str_join.h"
#include "core/figure/capture/fitting.h"
#include "core/figure/capture/tracking.h"
#include "core/figure/roles.h"
#include "proto/wire/asset_names.h"
#include "server/scene/capture_views.h"
#include "server/scene/derived_rig.h"
#include "server/scene/values.h"

namespace kinema::scene {
namespace {

class CaptureReader {
 public:
  CaptureReader(const v1::Capture& given, const RigSource& base,
                CompileContext& context)
      : given_(given),
        base_(base),
        context_(context),
        rig_(base.posable->rig),
        has_body_(rig_.skeleton.size() > 0) {}

  absl::Status Read(RigSource& made) {
    KINEMA_RETURN_IF_ERROR(CheckFields());
    KINEMA_RETURN_IF_ERROR(ReadMarkers());
    KINEMA_RETURN_IF_ERROR(given_.file().empty() ? ReadViews() : ReadFile());
    KINEMA_RETURN_IF_ERROR(Clean());
    if (!given_.segments().empty()) KINEMA_RETURN_IF_ERROR(ReadSegments());
    ClipKeys clip;
    if (!worn_.empty()) {
      constexpr double kMostFittingWork = 3e11;
      const auto unknowns =
          static_cast<double>(figure::CountUnknowns(rig_.skeleton, worn_));
      if (unknowns * unknowns *
              (unknowns + 3.0 * static_cast<double>(worn_.size())) *
              static_cast<double>(take_.frame_count() + 10) >
          kMostFittingWork)
        return TooLarge(
            "{} frames of {} unknowns are too many to fit; cut the take in "
            "parts",
            take_.frame_count(), unknowns);
      KINEMA_RETURN_IF_ERROR(
          context_.Reserve(unknowns * static_cast<double>(take_.frame_count()),
                           4 * sizeof(float), "keys"));
      figure::FittedTake fitted = figure::FitPoses(rig_, worn_, take_);
      clip = std::move(fitted.clip);
      made.fit_miss = fitted.miss;
    }
    for (const std::string& label : take_.labels.all()) {
      if (rig_.skeleton.names.Find(label))
        return Invalid("the marker {} has the name of a joint", Quoted(label));
    }
    AddMarkers(take_,
               read_.Number(
                   "marker_radius",
                   given_.has_marker_radius() ? given_.marker_radius() : 0.015,
                   kNonNegative),
               rig_, clip);
    ReplaceRig(std::move(rig_), made);
    made.captured = std::make_shared<const ClipKeys>(std::move(clip));
    return read_.status();
  }

 private:
  absl::Status CheckFields() const {
    constexpr int kMostViews = 32, kMostMarkers = 256;
    if (given_.file().empty() == given_.views().empty())
      return Invalid("takes either a `file` or `views`");
    if (given_.views_size() == 1 || given_.views_size() > kMostViews)
      return InField("views", Invalid("takes from 2 to {}", kMostViews));
    if (given_.has_rehearsal() && (!has_body_ || given_.views().empty()))
      return InField("rehearsal",
                     Invalid("needs a model to film, and `views`"));
    if (has_body_ && !given_.segments().empty())
      return InField("segments",
                     Invalid("make a skeleton, and the node has one"));
    const bool needs_markers =
        has_body_ || given_.relabel() || given_.file().empty();
    if (given_.markers_size() > kMostMarkers ||
        (needs_markers && given_.markers_size() < 3))
      return InField("markers",
                     Invalid("takes from 3 to {}, to say where each is worn",
                             kMostMarkers));
    return absl::OkStatus();
  }

  absl::Status ReadMarkers() {
    NameList groups;
    for (const v1::Marker& marker : given_.markers()) {
      const std::string field = Indexed("markers", layout_.size());
      if (marker.name().empty() || !take_.labels.Add(marker.name()))
        return InField(field + ".name",
                       Invalid("must be a name that no other marker has"));
      layout_.push_back(read_.Vector(field + ".position", marker.position()));
      groups.Add(marker.joint());
      groups_.push_back(marker.joint().empty()
                            ? -static_cast<int>(layout_.size())
                            : groups.Find(marker.joint()).value_or(0));
      if (!has_body_) continue;
      const std::optional<int> joint = rig_.skeleton.names.Find(marker.joint());
      if (!joint)
        return InField(
            field + ".joint",
            Invalid("no joint is named {}{}", Quoted(marker.joint()),
                    SuggestName(marker.joint(), rig_.skeleton.names.all())));
      worn_.push_back({static_cast<int>(worn_.size()), *joint});
      if (figure::CommonAncestor(rig_.skeleton, *joint, worn_[0].joint) ==
          kNoJoint)
        return InField(field + ".joint",
                       Invalid("is not of one body with the first marker's"));
    }
    KINEMA_RETURN_IF_ERROR(read_.status());
    figure::PutOn(rig_, layout_, worn_);
    return absl::OkStatus();
  }

  absl::Status Label(const PointClouds& clouds, std::string_view field) {
    if (clouds.frames[0].size() < 3)
      return InField(field, Invalid("{} markers are seen in the first frame, "
                                    "and labelling needs at least 3",
                                    clouds.frames[0].size()));
    KINEMA_RETURN_IF_ERROR(ReserveFrames(clouds.frames.size(), layout_.size()));
    figure::LabelAndTrack(clouds.frames, layout_, groups_, take_);
    lead_ = clouds.lead;
    for (int marker = 0; marker < take_.labels.size(); ++marker) {
      size_t seen = 0;
      for (size_t frame = 0; frame < take_.frame_count(); ++frame)
        seen += IsFinite(take_.Frame(frame)[marker]) ? 1 : 0;
      if (2 * seen < take_.frame_count())
        context_.Warn(
            Indexed("capture.markers", marker),
            fmt::format(
                "is found in only {} of {} frames; check its `position`", seen,
                take_.frame_count()));
    }
    return absl::OkStatus();
  }

  absl::Status ReserveFrames(size_t frames, size_t markers) {
    return context_.Reserve(
        static_cast<double>(frames) * static_cast<double>(markers),
        8 * sizeof(Vec3), "places of markers");
  }

  absl::Status ReadViews() {
    take_.rate =
        read_.Number("rate", given_.has_rate() ? given_.rate() : 60, {1, 2000});
    KINEMA_RETURN_IF_ERROR(read_.status());
    KINEMA_ASSIGN_OR_RETURN(
        const PointClouds clouds,
        given_.has_rehearsal()
            ? SeeRehearsal(given_, take_.rate, base_, worn_, context_)
            : SeeImages(given_, context_));
    return Label(clouds, "views");
  }

  absl::Status ReadFile() {
    KINEMA_ASSIGN_OR_RETURN(
        const auto file,
        InField("file", context_.assets().Model(given_.file(), {})));
    if (!file->markers)
      return InField("file",
                     Invalid("must be a C3D or TRC file; `play` takes clips"));
    KINEMA_RETURN_IF_ERROR(
        InField("file", ReserveFrames(file->markers->frame_count(),
                                      file->markers->labels.size())));
    MarkerTake take = *file->markers;
    const Affine upright = ToAffine(read_.FileSpace(
        std::nullopt, UpAxisOf(given_.file(), given_.up_axis())));
    for (Vec3& point : take.points) point = upright.Point(point);
    take_.rate = take.rate;
    if (given_.relabel()) {
      PointClouds clouds = {std::vector<std::vector<Vec3>>(take.frame_count())};
      for (size_t frame = 0; frame < take.frame_count(); ++frame)
        std::ranges::copy_if(take.Frame(frame),
                             std::back_inserter(clouds.frames[frame]),
                             [](Vec3 point) { return IsFinite(point); });
      return Label(clouds, "file");
    }
    KINEMA_ASSIGN_OR_RETURN(
        const std::vector<int> labels,
        InField("markers", LabelsIn(take, take_.labels.all())));
    for (figure::WornMarker& marker : worn_)
      marker.label = labels[marker.label];
    take_ = std::move(take);
    return absl::OkStatus();
  }

  static absl::StatusOr<std::vector<int>> LabelsIn(
      const MarkerTake& take, std::span<const std::string> names) {
    std::vector<int> labels;
    std::vector<std::string> missing;
    for (const std::string& name : names) {
      labels.push_back(take.labels.Find(name).value_or(-1));
      if (labels.back() < 0) missing.push_back(name);
    }
    if (missing.empty()) return labels;
    return Invalid("the take lacks {}{}", absl::StrJoin(missing, ", "),
                   SuggestName(missing[0], take.labels.all()));
  }

  absl::Status Clean() {
    figure::FillGaps(
        read_.Number("longest_gap",
                     given_.has_longest_gap() ? given_.longest_gap() : 0.25,
                     kNonNegative),
        take_);
    const float cutoff =
        given_.has_cutoff()
            ? read_.Number("cutoff", given_.cutoff(),
                           {take_.rate / 1000, 0.4 * take_.rate})
            : 0;
    KINEMA_RETURN_IF_ERROR(read_.status());
    take_.points.erase(take_.points.begin(),
                       take_.points.begin() +
                           static_cast<ptrdiff_t>(lead_) * take_.labels.size());
    if (cutoff > 0) figure::FilterTake(cutoff, take_);
    return absl::OkStatus();
  }

  absl::Status ReadSegments() {
    std::vector<figure::MarkedSegment> segments;
    NameList names;
    for (const v1::CaptureSegment& given : given_.segments()) {
      const std::string field = Indexed("segments", segments.size());
      const int parent = names.Find(given.parent()).value_or(kNoJoint);
      if (segments.empty() ? !given.parent().empty() : parent == kNoJoint)
        return InField(
            field + ".parent",
            Invalid("must be an earlier segment, and none for the first"));
      if (given.name().empty() || !names.Add(given.name()))
        return InField(field + ".name",
                       Invalid("must be a name that no other segment has"));
      if (given.markers_size() < 3)
        return InField(field + ".markers", Invalid("needs at least 3"));
      KINEMA_ASSIGN_OR_RETURN(
          std::vector<int> labels,
          InField(field + ".markers",
                  LabelsIn(take_,
                           std::vector<std::string>(given.markers().begin(),
                                                    given.markers().end()))));
      segments.push_back({given.name(), parent, std::move(labels)});
    }
    KINEMA_RETURN_IF_ERROR(InField(
        "segments", ReserveFrames(take_.frame_count(), segments.size())));
    KINEMA_ASSIGN_OR_RETURN(
        rig_.skeleton,
        InField("segments", figure::FitSkeleton(segments, take_, worn_)));
    return absl::OkStatus();
  }

  const v1::Capture& given_;
  const RigSource& base_;
  CompileContext& context_;
  ValueReader read_;
  Rig rig_;
  bool has_body_;
  // Of the markers that the scene lists.
  std::vector<Vec3> layout_;
  std::vector<int> groups_;
  std::vector<figure::WornMarker> worn_;
  MarkerTake take_;
  size_t lead_ = 0;
};

}  // namespace

absl::Status AddCapture(const v1::Capture& capture, const RigSource& base,
                        CompileContext& context, RigSource& rig) {
  return CaptureReader(capture, base, context).Read(rig);
}

}  // namespace kinema::scene
