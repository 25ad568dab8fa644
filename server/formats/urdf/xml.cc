#include "server/formats/urdf/xml.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "absl/strings/ascii.h"
#include "server/formats/words.h"

namespace kinema::formats::urdf {
namespace {

constexpr size_t kMostBytes = 32 << 20;
// The parser's time grows with the square of their number.
constexpr size_t kMostAttributes = 100;
constexpr size_t kBytesPerXmlNode = 128;
constexpr const char* kExpandIt =
    "expand the file first, with `xacro robot.xacro > robot.urdf`";

// Just past the next `end`, or at the end of the text.
size_t After(std::string_view text, size_t at, std::string_view end) {
  const size_t found = text.find(end, at);
  return found == std::string_view::npos ? text.size() : found + end.size();
}

// Moves `at` to the end of a tag, and puts its names in lower case. Returns how
// many attributes it has.
size_t PassTag(std::string& text, size_t& at) {
  size_t count = 0;
  while (at < text.size() && text[at] != '>') {
    const char c = absl::ascii_tolower(text[at]);
    text[at++] = c;
    if (c == '=') ++count;
    if (c == '"' || c == '\'') at = After(text, at, {&c, 1});
  }
  return count;
}

// Bounds the parser's work, and blanks declarations, which it refuses after the
// licence comment that often precedes them.
absl::Status Screen(std::string& text, Reading& reading) {
  size_t nodes = 0;
  for (size_t at = text.find('<'); at < text.size(); at = text.find('<', at)) {
    const std::string_view rest = std::string_view(text).substr(at);
    ++nodes;
    if (rest.starts_with("<!--")) {
      at = After(text, at + 4, "-->");
    } else if (rest.starts_with("<![CDATA[")) {
      at = After(text, at, "]]>");
    } else if (rest.starts_with("<!")) {
      at = After(text, at, ">");
    } else if (rest.starts_with("<?")) {
      for (const size_t end = After(text, at, "?>"); at < end; ++at) {
        if (text[at] != '\n') text[at] = ' ';
      }
    } else {
      const auto start = text.begin() + static_cast<ptrdiff_t>(at);
      const size_t attributes = PassTag(text, at);
      if (attributes > kMostAttributes) {
        return TooLarge(
            "{}:{}: an element may have at most {} attributes", reading.name(),
            1 + std::count(text.begin(), start, '\n'), kMostAttributes);
      }
      nodes += attributes;
    }
  }
  return At(reading.name(), reading.Reserve(nodes, kBytesPerXmlNode));
}

std::string_view Cause(tinyxml2::XMLError error) {
  switch (error) {
    case tinyxml2::XML_ERROR_MISMATCHED_ELEMENT:
      return "the element that starts here is not closed by its own end tag";
    case tinyxml2::XML_ERROR_PARSING_ATTRIBUTE:
      return "an attribute is repeated, or lacks its value or its quotes";
    case tinyxml2::XML_ERROR_PARSING_COMMENT:
      return "a comment is never closed";
    case tinyxml2::XML_ELEMENT_DEPTH_EXCEEDED:
      return "elements nest too deeply";
    case tinyxml2::XML_ERROR_EMPTY_DOCUMENT:
    case tinyxml2::XML_ERROR_PARSING_TEXT:
      return "it ends without a closing tag";
    default:
      return "an element is malformed or never closed";
  }
}

// The parser has bounded the depth.
const Element* FindXacro(const Element* first) {
  for (const Element* element = first; element != nullptr;
       element = element->NextSiblingElement()) {
    if (std::string_view(element->Name()).starts_with("xacro:")) return element;
    if (const Element* within = FindXacro(element->FirstChildElement())) {
      return within;
    }
  }
  return nullptr;
}

bool IsXacroExpression(std::string_view text) {
  return text.find("${") != std::string_view::npos ||
         text.find("$(") != std::string_view::npos;
}

absl::Status Unexpanded(const char* name, std::string_view text) {
  return Invalid("{}={} is unexpanded xacro; {}", name, Quoted(text),
                 kExpandIt);
}

// Turns about the fixed X, then Y, then Z.
Quat FromRollPitchYaw(Vec3 angles) {
  return Normalized(AxisAngle({0, 0, 1}, angles.z) *
                    AxisAngle({0, 1, 0}, angles.y) *
                    AxisAngle({1, 0, 0}, angles.x));
}

}  // namespace

absl::Status ParseXml(std::string_view bytes, Reading& reading,
                      tinyxml2::XMLDocument& document) {
  const std::string_view name = reading.name();
  if (bytes.size() > kMostBytes) {
    return TooLarge("{}: a URDF file may have at most {} MiB", name,
                    kMostBytes >> 20);
  }
  std::string text = AsPlainText(bytes);
  KINEMA_RETURN_IF_ERROR(Screen(text, reading));
  if (document.Parse(text.data(), text.size()) != tinyxml2::XML_SUCCESS) {
    return Invalid("{}:{}: this is not well-formed XML: {}", name,
                   std::max(document.ErrorLineNum(), 1),
                   Cause(document.ErrorID()));
  }
  if (const Element* macro = FindXacro(document.FirstChildElement())) {
    return Invalid("{}:{}: {} is unexpanded xacro; {}", name,
                   macro->GetLineNum(), Quoted(macro->Name()), kExpandIt);
  }
  return absl::OkStatus();
}

std::vector<const Element*> Children(const Element& parent, const char* name) {
  std::vector<const Element*> children;
  for (const Element* child = parent.FirstChildElement(name); child != nullptr;
       child = child->NextSiblingElement(name)) {
    children.push_back(child);
  }
  return children;
}

std::string AttributeReader::Where(const Element& element) const {
  return fmt::format("{}:{}", reading_.name(), element.GetLineNum());
}

void AttributeReader::Fail(const Element& element, const absl::Status& error) {
  status_.Update(At(Where(element), error));
}

void AttributeReader::Warn(const Element& element, std::string_view message) {
  reading_.WarnAt(Where(element), message);
}

void AttributeReader::FailAsMissing(const Element* element, const char* name) {
  if (element == nullptr) return;
  Fail(*element, Invalid("<{}> needs `{}`", element->Name(), name));
}

const Element* AttributeReader::Required(const Element& parent,
                                         const char* name) {
  const Element* child = parent.FirstChildElement(name);
  if (child == nullptr) {
    Fail(parent, Invalid("<{}> needs <{}>", parent.Name(), name));
  }
  return child;
}

std::string AttributeReader::Text(const Element* element, const char* name) {
  constexpr size_t kLongestText = 1024;
  const char* written = element != nullptr ? element->Attribute(name) : nullptr;
  // A character reference can stand for what is not UTF-8.
  std::string text = AsUtf8(Trimmed(written != nullptr ? written : ""));
  if (text.empty()) {
    FailAsMissing(element, name);
  } else if (text.size() > kLongestText) {
    Fail(*element, Invalid("`{}` is over {} bytes long", name, kLongestText));
  } else if (IsXacroExpression(text)) {
    Fail(*element, Unexpanded(name, text));
  }
  return text;
}

bool AttributeReader::Numbers(const Element* element, const char* name,
                              std::span<double> out, double largest) {
  const char* written = element != nullptr ? element->Attribute(name) : nullptr;
  if (written == nullptr) return false;
  std::string_view rest = written;
  bool sound = true;
  for (double& number : out) {
    const std::optional<double> parsed = ParseNumber(TakeWord(rest));
    sound = sound && parsed && std::abs(*parsed) <= largest;
    number = sound ? *parsed : 0;
  }
  if (IsXacroExpression(written)) {
    Fail(*element, Unexpanded(name, written));
  } else if (!sound || !rest.empty()) {
    const std::string wanted =
        out.size() == 1
            ? "a number"
            : fmt::format("{} numbers with spaces between", out.size());
    Fail(*element, Invalid("`{}` of <{}> takes {}, within ±{:g}, not {}", name,
                           element->Name(), wanted, largest, Quoted(written)));
  }
  return true;
}

double AttributeReader::Number(const Element* element, const char* name,
                               std::optional<double> fallback) {
  double number = fallback.value_or(0);
  if (!Numbers(element, name, {&number, 1}) && !fallback) {
    FailAsMissing(element, name);
  }
  return number;
}

float AttributeReader::NonNegative(const Element* element, const char* name,
                                   std::optional<double> fallback) {
  const double number = Number(element, name, fallback);
  if (number < 0) {
    Fail(*element, Invalid("`{}` of <{}> cannot be negative, as {} is", name,
                           element->Name(), number));
  }
  return static_cast<float>(number);
}

Vec3 AttributeReader::Vector(const Element* element, const char* name,
                             std::optional<Vec3> fallback) {
  std::array<double, 3> numbers{};
  if (!Numbers(element, name, numbers)) {
    if (!fallback) FailAsMissing(element, name);
    return fallback.value_or(Vec3{});
  }
  return {static_cast<float>(numbers[0]), static_cast<float>(numbers[1]),
          static_cast<float>(numbers[2])};
}

double AttributeReader::Limit(const Element* element, const char* name) {
  constexpr double kAnyFloat = std::numeric_limits<float>::max();
  const char* written = element != nullptr ? element->Attribute(name) : nullptr;
  if (written == nullptr) return 0;
  // Converters write no limit as infinity, or as the largest double.
  double number = 0;
  if (tinyxml2::XMLUtil::ToDouble(written, &number) &&
      std::abs(number) > kAnyFloat) {
    return std::copysign(kAnyFloat, number);
  }
  Numbers(element, name, {&number, 1}, kAnyFloat);
  return number;
}

Isometry AttributeReader::Origin(const Element& parent) {
  const Element* origin = parent.FirstChildElement("origin");
  return {Vector(origin, "xyz", Vec3{}),
          FromRollPitchYaw(Vector(origin, "rpy", Vec3{}))};
}

}  // namespace kinema::formats::urdf
