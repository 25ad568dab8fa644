#include "client/cli/details.h"

#include <cmath>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "client/cli/detail_reader.h"
#include "fmt/core.h"

namespace kinema::cli {
namespace {

v1::Shape ReadShape(DetailReader& read) {
  const std::string text = read.Text("--shape");
  const std::pair<std::string, std::string> parts =
      absl::StrSplit(text, absl::MaxSplits(':', 1));
  const std::string& kind = parts.first;
  const std::vector<double> size = ParseNumbers(parts.second);
  const auto set_tube = [&size](auto& tube) {
    tube.set_radius(size[0]);
    tube.set_length(size[1]);
  };
  v1::Shape shape;
  if (kind == "sphere" && size.size() == 1) {
    shape.mutable_sphere()->set_radius(size[0]);
  } else if (kind == "box" && (size.size() == 1 || size.size() == 3)) {
    v1::Extent3& extent = *shape.mutable_box()->mutable_size();
    extent.set_x(size.front());
    extent.set_y(size[size.size() / 2]);
    extent.set_z(size.back());
  } else if (kind == "capsule" && size.size() == 2) {
    set_tube(*shape.mutable_capsule());
  } else if (kind == "cylinder" && size.size() == 2) {
    set_tube(*shape.mutable_cylinder());
  } else {
    read.Refuse("--shape", "sphere:R, box:X,Y,Z, capsule:R,L or cylinder:R,L",
                text);
  }
  return shape;
}

template <typename Question>
void ReadPlacedShape(DetailReader& read, const std::string& position,
                     Question& question) {
  *question.mutable_shape() = ReadShape(read);
  *question.mutable_position() = read.Vector(position);
  if (!read.Has("--euler-degrees")) return;
  *question.mutable_rotation()->mutable_euler_degrees() =
      read.Vector("--euler-degrees");
}

template <typename Question>
void ReadReach(DetailReader& read, Question& question) {
  if (read.Has("--max-distance")) {
    question.set_max_distance(read.Number("--max-distance"));
  }
}

template <typename Cast>
void ReadTravel(DetailReader& read, const v1::Vec3& from, Cast& cast) {
  if (read.Has("--to") == read.Has("--direction")) {
    return read.Complain("a cast needs either --to or --direction");
  }
  v1::Vec3& way = *cast.mutable_direction();
  if (read.Has("--direction")) {
    way = read.Vector("--direction");
    return ReadReach(read, cast);
  }
  if (read.Has("--max-distance")) {
    read.Complain("--max-distance does not go with --to");
  }
  const v1::Vec3 to = read.Vector("--to");
  way.set_x(to.x() - from.x());
  way.set_y(to.y() - from.y());
  way.set_z(to.z() - from.z());
  cast.set_max_distance(std::hypot(way.x(), way.y(), way.z()));
}

void ReadDynamics(DetailReader& read, bool inverse,
                  v1::JointDynamics& dynamics) {
  dynamics.set_articulation(read.Text("--articulation"));
  for (const std::string& joint : read.All("--coordinate")) {
    dynamics.add_coordinates(joint);
  }
  const auto fill = [&read](const std::string& option, auto* list) {
    if (!read.Has(option)) return;
    for (const double number : read.Numbers(option, 0, "a list of numbers")) {
      list->Add(number);
    }
  };
  fill("--positions", dynamics.mutable_positions());
  fill("--velocities", dynamics.mutable_velocities());
  if (inverse) {
    fill("--accelerations", dynamics.mutable_accelerations());
  } else {
    fill("--efforts", dynamics.mutable_efforts());
  }
}

void ReadFilter(DetailReader& read, v1::Query& query) {
  v1::QueryFilter& filter = *query.mutable_filter();
  for (const std::string& name : read.All("--only")) filter.add_only(name);
  for (const std::string& name : read.All("--except")) filter.add_except(name);
  for (const std::string& name : read.All("--layer")) filter.add_layers(name);
  if (!query.has_contacts() && !query.has_events()) {
    filter.set_sensors(!read.All("--sensors").empty());
  }
  if (read.Has("--limit")) query.set_limit(read.Count<uint32_t>("--limit"));
}

void ReadSearch(const Invocation& call, DetailReader& read, v1::Query& query) {
  const std::string& question = call.question;
  if (question == "ray") {
    v1::RayCast& ray = *query.mutable_ray_cast();
    *ray.mutable_origin() = read.Vector("--from");
    ReadTravel(read, ray.origin(), ray);
  } else if (question == "cast") {
    v1::ShapeCast& cast = *query.mutable_shape_cast();
    ReadPlacedShape(read, "--from", cast);
    ReadTravel(read, cast.position(), cast);
  } else if (question == "overlap") {
    ReadPlacedShape(read, "--at", *query.mutable_overlap());
  } else if (question == "closest") {
    *query.mutable_closest_point()->mutable_point() = read.Vector("--at");
    ReadReach(read, *query.mutable_closest_point());
  } else if (question == "inside") {
    *query.mutable_point_inside()->mutable_point() = read.Vector("--at");
  } else if (question == "contacts") {
    query.mutable_contacts();
  } else if (question == "events") {
    // Nobody would run a file to see only the events of its last step.
    v1::ListEvents& events = *query.mutable_events();
    if (!call.file.empty()) events.set_after_step(0);
    if (read.Has("--after-step")) {
      events.set_after_step(read.Count<uint64_t>("--after-step"));
    }
  } else {
    read.Refuse("QUESTION",
                "ray, cast, overlap, closest, inside, contacts, events, "
                "inverse-dynamics, forward-dynamics or batch",
                question);
  }
  ReadFilter(read, query);
}

}  // namespace

absl::StatusOr<v1::Query> QueryOf(const Invocation& call) {
  DetailReader read(call.question, call.details);
  v1::Query query;
  if (call.question == "batch") {
    read.Text("--queries");
  } else if (call.question == "inverse-dynamics") {
    ReadDynamics(read, /*inverse=*/true, *query.mutable_inverse_dynamics());
  } else if (call.question == "forward-dynamics") {
    ReadDynamics(read, /*inverse=*/false, *query.mutable_forward_dynamics());
  } else {
    ReadSearch(call, read, query);
  }
  return read.Finish(std::move(query));
}

absl::StatusOr<v1::Push> PushOf(const Invocation& call) {
  DetailReader read("--push", call.details);
  v1::Push push;
  for (const auto& [option, field] :
       {std::pair{"--impulse", &v1::Push::mutable_impulse},
        {"--angular-impulse", &v1::Push::mutable_angular_impulse},
        {"--force", &v1::Push::mutable_force},
        {"--torque", &v1::Push::mutable_torque}}) {
    if (read.Has(option)) *(push.*field)() = read.Vector(option);
  }
  if (push.ByteSizeLong() == 0) {
    read.Complain(
        "--push needs --impulse, --angular-impulse, --force or --torque");
  }
  if (read.Has("--point")) *push.mutable_point() = read.Vector("--point");
  if (read.Has("--seconds")) push.set_seconds(read.Number("--seconds"));
  return read.Finish(std::move(push));
}

}  // namespace kinema::cli
