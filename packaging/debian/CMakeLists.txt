set(KINEMA_MAINTAINER "Kinema maintainers <maintainers@kinema.invalid>" CACHE STRING
  "Who answers for the Debian packages")

set(CPACK_GENERATOR DEB)
set(CPACK_SOURCE_GENERATOR "")
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_PACKAGE_CONTACT ${KINEMA_MAINTAINER})
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
  OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_COMPONENTS_ALL programs development)
set(CPACK_PROJECT_CONFIG_FILE ${CMAKE_CURRENT_BINARY_DIR}/cpack_options.cmake)
configure_file(cpack_options.cmake.in cpack_options.cmake @ONLY)

set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)

set(CPACK_DEBIAN_PROGRAMS_PACKAGE_NAME kinema)
set(CPACK_DEBIAN_PROGRAMS_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PROGRAMS_PACKAGE_SHLIBDEPS ON)
# Films are made by running the first, and speech is read by loading the second.
set(CPACK_DEBIAN_PROGRAMS_PACKAGE_RECOMMENDS "ffmpeg, espeak-ng")
set(CPACK_DEBIAN_PROGRAMS_PACKAGE_SUGGESTS "bash-completion, xdg-utils")
set(CPACK_DEBIAN_PROGRAMS_PACKAGE_CONTROL_EXTRA postinst postrm prerm)
list(TRANSFORM CPACK_DEBIAN_PROGRAMS_PACKAGE_CONTROL_EXTRA PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/)
set(CPACK_DEBIAN_PROGRAMS_DESCRIPTION
"A headless gRPC server hosts deterministic worlds of characters, particles,
rigid bodies, cloth, fluids and crowds. A command line and a browser viewer
submit scenes, stream their state, render them and export them.

This package has the programs, the viewer, the examples and the protos.")

set(CPACK_DEBIAN_DEVELOPMENT_PACKAGE_NAME libkinema-dev)
set(CPACK_DEBIAN_DEVELOPMENT_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_DEVELOPMENT_PACKAGE_SOURCE kinema)
set(CPACK_DEBIAN_DEVELOPMENT_PACKAGE_RECOMMENDS "kinema (= ${PROJECT_VERSION})")
# gRPC's CMake package insists on its plugins.
set(needed
  libabsl-dev libeigen3-dev libfmt-dev libgrpc++-dev libhwy-dev libmuparser-dev libosd-dev
  libprotobuf-dev libqhull-dev libssl-dev libstb-dev libtbb-dev libtinygltf-dev libtinyxml2-dev
  libxxhash-dev libyaml-dev libzstd-dev nlohmann-json3-dev pkgconf protobuf-compiler-grpc)
list(JOIN needed ", " CPACK_DEBIAN_DEVELOPMENT_PACKAGE_DEPENDS)
set(CPACK_DEBIAN_DEVELOPMENT_DESCRIPTION
"This package has the C++ headers, static libraries and CMake package of the
SDK, which drives a Kinema server, and of the core, which simulates a world
in the caller's own process.")

# Debian asks these of every package. They are made here, and added when one is packed.
string(TIMESTAMP date "%a, %d %b %Y %H:%M:%S +0000" UTC)
configure_file(changelog.in changelog @ONLY)

include(CPack)
