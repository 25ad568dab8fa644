#include "client/import/collada_text.h"

#include <map>
#include <string>
#include <vector>

#include "absl/strings/ascii.h"
#include "tinyxml2.h"

namespace kinema::importing {
namespace {

using tinyxml2::XMLElement;
using ElementsByTag = std::map<std::string, std::vector<XMLElement*>>;

// The parser limits how deep this goes.
void GatherElements(XMLElement& element, ElementsByTag& all) {
  all[element.Name()].push_back(&element);
  for (XMLElement* child = element.FirstChildElement(); child != nullptr;
       child = child->NextSiblingElement()) {
    GatherElements(*child, all);
  }
}

// Empty if there is none.
std::string AttributeOf(const XMLElement* element, const char* name) {
  const char* value = element == nullptr ? nullptr : element->Attribute(name);
  return value == nullptr ? "" : value;
}

void TrimText(XMLElement& element) {
  if (element.GetText() == nullptr) return;
  std::string text = element.GetText();
  absl::StripAsciiWhitespace(&text);
  element.SetText(text.c_str());
}

// Whatever uses a morph gets its base mesh instead.
void BypassMorphs(ElementsByTag& all) {
  std::map<std::string, std::string> bases;
  for (const XMLElement* morph : all["morph"]) {
    bases['#' + AttributeOf(morph->Parent()->ToElement(), "id")] =
        AttributeOf(morph, "source");
  }
  for (XMLElement* skin : all["skin"]) {
    const auto base = bases.find(AttributeOf(skin, "source"));
    if (base != bases.end()) skin->SetAttribute("source", base->second.c_str());
  }
  for (XMLElement* instance : all["instance_controller"]) {
    const auto base = bases.find(AttributeOf(instance, "url"));
    if (base == bases.end()) continue;
    instance->SetName("instance_geometry");
    instance->SetAttribute("url", base->second.c_str());
  }
}

}  // namespace

ColladaNotes TidyCollada(std::string& text) {
  ColladaNotes notes;
  tinyxml2::XMLDocument document;
  if (document.Parse(text.data(), text.size()) != tinyxml2::XML_SUCCESS ||
      document.RootElement() == nullptr) {
    notes.faulty_line = document.ErrorLineNum();
    return notes;
  }
  ElementsByTag all;
  GatherElements(*document.RootElement(), all);
  for (const auto& [tag, elements] : all) {
    for (XMLElement* element : elements) TrimText(*element);
  }
  for (const XMLElement* node : all["node"]) {
    const std::string id = AttributeOf(node, "id");
    const std::string name = AttributeOf(node, "name");
    if (!id.empty() && !name.empty()) notes.names.emplace(id, name);
  }
  notes.clip_count = all["animation_clip"].size();
  notes.has_morphs = !all["morph"].empty();
  BypassMorphs(all);

  // Assimp passes over a tag that it does not know, with all that is in it.
  for (XMLElement* list : all["library_animation_clips"])
    list->SetName("unused");
  for (XMLElement* controller : all["controller"]) {
    if (controller->FirstChildElement("morph") != nullptr)
      controller->SetName("unused");
  }
  tinyxml2::XMLPrinter printer(nullptr, /*compact=*/true);
  document.Print(&printer);
  text = printer.CStr();
  return notes;
}

}  // namespace kinema::importing
