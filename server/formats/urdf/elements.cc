#include "server/formats/urdf/elements.h"

#include <algorithm>
#include <array>
#include <utility>

#include "server/formats/urdf/xml.h"
#include "server/formats/words.h"

namespace kinema::formats::urdf {
namespace {

// A floating joint adds three of its own, and a skeleton holds kMaxJoints.
constexpr size_t kMostLinks = kMaxJoints / 4;

// In the order of JointType.
constexpr auto kJointTypes = std::to_array<std::string_view>(
    {"revolute", "continuous", "prismatic", "fixed", "floating", "planar",
     "spherical"});

Color ReadColor(const Element& element, AttributeReader& read) {
  std::array<double, 4> rgba = {1, 1, 1, 1};
  read.Numbers(&element, "rgba", rgba);
  // Files that count to 255 still give opacity from 0 to 1, as a rule.
  const double full = std::max({rgba[0], rgba[1], rgba[2]}) > 2 ? 255 : 1;
  const auto share = [](double part, double whole) {
    return static_cast<float>(std::clamp(part / whole, 0.0, 1.0));
  };
  return {share(rgba[0], full), share(rgba[1], full), share(rgba[2], full),
          share(rgba[3], rgba[3] > 1 ? full : 1)};
}

Paint ReadPaint(const Element& element, AttributeReader& read) {
  const char* name = element.Attribute("name");
  Paint paint = {.name = name != nullptr ? name : ""};
  if (const Element* color = element.FirstChildElement("color")) {
    paint.color = ReadColor(*color, read);
  }
  const Element* texture = element.FirstChildElement("texture");
  if (texture != nullptr && texture->Attribute("filename") != nullptr &&
      texture->Attribute("filename", "") == nullptr) {
    paint.texture = read.Text(texture, "filename");
  }
  return paint;
}

// Returns false for a shape that is left out.
bool ReadShape(const Element& element, AttributeReader& read,
               Geometry& geometry) {
  const std::string_view kind = element.Name();
  Shape& shape = geometry.shape;
  float least = 0;
  if (kind == "mesh") {
    geometry.file = read.Text(&element, "filename");
    geometry.scale = read.Vector(&element, "scale", geometry.scale);
    const Vec3 sizes = Abs(geometry.scale);
    least = std::min({sizes.x, sizes.y, sizes.z});
  } else if (kind == "box") {
    shape = {.kind = ShapeKind::kBox, .size = read.Vector(&element, "size")};
    least = std::min({shape.size.x, shape.size.y, shape.size.z});
    if (least < 0) read.Fail(element, Invalid("a size cannot be negative"));
  } else if (kind == "sphere") {
    least = shape.radius = read.NonNegative(&element, "radius");
  } else if (kind == "cylinder" || kind == "capsule") {
    const bool round = kind == "capsule";
    shape = {.kind = round ? ShapeKind::kCapsule : ShapeKind::kCylinder,
             .radius = read.NonNegative(&element, "radius"),
             .length = read.NonNegative(&element, "length")};
    least = round ? shape.radius : std::min(shape.radius, shape.length);
    // URDF's lie along Z.
    geometry.placement.rotation =
        geometry.placement.rotation * AxisAngle({1, 0, 0}, kPi / 2);
  } else {
    read.Warn(element, fmt::format("the geometry {} is left out; a box, "
                                   "cylinder, sphere, capsule or mesh is read",
                                   Quoted(kind)));
    return false;
  }
  constexpr float kLeastSize = 1e-9F;
  if (least >= kLeastSize) return true;
  read.Warn(element, fmt::format("a {} without volume is left out", kind));
  return false;
}

std::vector<Geometry> ReadGeometries(const Element& link, const char* name,
                                     AttributeReader& read) {
  std::vector<Geometry> all;
  for (const Element* element : Children(link, name)) {
    const Element* holder = read.Required(*element, "geometry");
    if (holder == nullptr) continue;
    const Element* shape = holder->FirstChildElement();
    if (shape == nullptr) {
      read.Warn(*holder, "an empty <geometry> is left out");
      continue;
    }
    Geometry geometry = {.where = read.Where(*shape),
                         .placement = read.Origin(*element)};
    if (const Element* material = element->FirstChildElement("material")) {
      geometry.paint = ReadPaint(*material, read);
    }
    if (ReadShape(*shape, read, geometry)) all.push_back(std::move(geometry));
  }
  return all;
}

Link ReadLink(const Element& element, AttributeReader& read) {
  Link link = {.where = read.Where(element),
               .name = read.Text(&element, "name")};
  if (const Element* inertial = element.FirstChildElement("inertial")) {
    const Element* inertia = inertial->FirstChildElement("inertia");
    const auto part = [&](const char* name) {
      return read.Number(inertia, name, 0);
    };
    link.inertial = {
        .where = read.Where(inertia != nullptr ? *inertia : *inertial),
        .frame = read.Origin(*inertial),
        .mass = read.NonNegative(inertial->FirstChildElement("mass"), "value"),
        .tensor = {part("ixx"), part("iyy"), part("izz"), part("ixy"),
                   part("ixz"), part("iyz")}};
  }
  link.visuals = ReadGeometries(element, "visual", read);
  link.collisions = ReadGeometries(element, "collision", read);
  return link;
}

JointRange ReadRange(const Element& joint, AttributeReader& read) {
  const Element* limit = joint.FirstChildElement("limit");
  if (limit == nullptr) {
    read.Warn(joint, "the joint needs a <limit>, and moves without one");
    return {};
  }
  const double lower = read.Limit(limit, "lower");
  const double upper = read.Limit(limit, "upper");
  if (lower > upper) {
    read.Warn(*limit, "`lower` is above `upper`, so the joint has no limits");
    return {};
  }
  if (lower == 0 && upper == 0) {
    read.Warn(*limit, "`lower` and `upper` are 0, so the joint cannot move");
  }
  const JointRange widest;
  return {widest.Clamp(static_cast<float>(lower)),
          widest.Clamp(static_cast<float>(upper))};
}

// Exporters write 0 or -1 where no limit is known.
std::optional<float> ReadCeiling(const Element& joint, const char* name,
                                 AttributeReader& read) {
  const double value = read.Limit(joint.FirstChildElement("limit"), name);
  if (value < 1e-9 || value >= AttributeReader::kLargest) return std::nullopt;
  return static_cast<float>(value);
}

JointType ReadJointType(const Element& element, AttributeReader& read) {
  const std::string type = read.Text(&element, "type");
  const auto* found = std::ranges::find_if(
      kJointTypes, [&](std::string_view one) { return IsWord(type, one); });
  if (found != kJointTypes.end()) {
    return static_cast<JointType>(found - kJointTypes.begin());
  }
  const std::vector<std::string> known(kJointTypes.begin(), kJointTypes.end());
  read.Fail(element, Invalid("no joint is of the type {}{}", Quoted(type),
                             SuggestName(type, known)));
  return JointType::kFixed;
}

Joint ReadJoint(const Element& element, AttributeReader& read) {
  using enum JointType;
  Joint joint = {.where = read.Where(element),
                 .name = read.Text(&element, "name"),
                 .parent = read.Text(read.Required(element, "parent"), "link"),
                 .child = read.Text(read.Required(element, "child"), "link"),
                 .type = ReadJointType(element, read),
                 .origin = read.Origin(element)};
  if (joint.type == kFixed) return joint;
  if (joint.type != kFloating && joint.type != kSpherical) {
    const Element* axis = element.FirstChildElement("axis");
    joint.axis = Normalized(read.Vector(axis, "xyz", joint.axis), {});
    if (joint.axis == Vec3{}) {
      read.Fail(*axis, Invalid("the axis of a moving joint cannot be zero"));
    }
  }
  if (joint.type == kRevolute || joint.type == kPrismatic) {
    joint.range = ReadRange(element, read);
  }
  joint.effort = ReadCeiling(element, "effort", read);
  joint.speed = ReadCeiling(element, "velocity", read);
  const Element* dynamics = element.FirstChildElement("dynamics");
  joint.damping = read.NonNegative(dynamics, "damping", 0);
  joint.friction = read.NonNegative(dynamics, "friction", 0);
  if (const Element* mimic = element.FirstChildElement("mimic")) {
    joint.leader = read.Text(mimic, "joint");
    joint.multiplier = static_cast<float>(read.Number(mimic, "multiplier", 1));
    joint.offset = static_cast<float>(read.Number(mimic, "offset", 0));
  }
  return joint;
}

absl::Status ReserveElements(const Element& robot, Reading& reading) {
  const std::vector<const Element*> links = Children(robot, "link");
  const size_t joints = Children(robot, "joint").size();
  if (links.empty()) return Invalid("the robot has no <link>");
  if (std::max(links.size(), joints) > kMostLinks) {
    return TooLarge("a robot may have at most {} links and joints", kMostLinks);
  }
  // Each holds the file's name, too.
  return reading.Reserve(links.size() + joints, 1024 + reading.name().size());
}

}  // namespace

absl::StatusOr<Elements> ReadElements(std::string_view bytes,
                                      Reading& reading) {
  tinyxml2::XMLDocument document;
  KINEMA_RETURN_IF_ERROR(ParseXml(bytes, reading, document));
  const Element* robot = document.FirstChildElement("robot");
  if (robot == nullptr) {
    return Invalid("{}: this is not URDF, whose outer element is <robot>",
                   reading.name());
  }
  AttributeReader read(reading);
  KINEMA_RETURN_IF_ERROR(
      At(read.Where(*robot), ReserveElements(*robot, reading)));

  Elements elements;
  const auto define = [&](const Paint& paint) {
    if (paint.says_how() && !paint.name.empty()) {
      elements.paints.try_emplace(paint.name, paint);
    }
  };
  for (const Element* material : Children(*robot, "material")) {
    define(ReadPaint(*material, read));
  }
  for (const Element* element : Children(*robot, "link")) {
    const Link& link = elements.links.emplace_back(ReadLink(*element, read));
    for (const Geometry& visual : link.visuals) define(visual.paint);
  }
  for (const Element* element : Children(*robot, "joint")) {
    elements.joints.push_back(ReadJoint(*element, read));
  }
  KINEMA_RETURN_IF_ERROR(read.status());
  return elements;
}

}  // namespace kinema::formats::urdf
