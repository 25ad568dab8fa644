find_package(nlohmann_json CONFIG REQUIRED)

kinema_library(export
  SOURCES bvh.cc csv.cc formats.cc gltf.cc gltf_document.cc gltf_figure.cc gltf_materials.cc
          gltf_meshes.cc gltf_motion.cc job.cc obj.cc ply.cc soup.cc spool.cc usd.cc usd_material.cc
          usd_prim.cc vtk.cc
  PUBLIC kinema::footage
  PRIVATE absl::strings nlohmann_json::nlohmann_json)
