# Kinema::sdk and Kinema::core, which are the same from find_package and from a subproject.

set(KINEMA_PUBLIC_INCLUDE_DIR ${PROJECT_BINARY_DIR}/include)

# Copies a header, and those that it includes into kinema/detail. The tree's own includes start with
# names such as client/, which must stay off another project's include path.
function(kinema_publish_header source name)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${source})
  file(READ ${source} text)
  set(own_include "#include \"((client|core|proto|server)/[^\"]+)\"")
  string(REGEX MATCHALL "${own_include}" includes "${text}")
  string(REGEX REPLACE "${own_include}" "#include \"kinema/detail/\\1\"" text "${text}")
  file(CONFIGURE OUTPUT ${KINEMA_PUBLIC_INCLUDE_DIR}/kinema/${name} CONTENT "@text@" @ONLY)
  list(TRANSFORM includes REPLACE "${own_include}" "\\1")
  foreach(header IN LISTS includes)
    kinema_publish_header(${PROJECT_SOURCE_DIR}/${header} detail/${header})
  endforeach()
endfunction()

# kinema_public_library(NAME LIBRARY...) makes Kinema::NAME, with the header kinema/NAME.h.
function(kinema_public_library name)
  set(target kinema_public_${name})
  add_library(${target} INTERFACE)
  add_library(Kinema::${name} ALIAS ${target})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
  kinema_publish_header(${PROJECT_SOURCE_DIR}/packaging/include/kinema/${name}.h ${name}.h)
  target_include_directories(${target} SYSTEM INTERFACE $<BUILD_INTERFACE:${KINEMA_PUBLIC_INCLUDE_DIR}>)
  target_compile_features(${target} INTERFACE cxx_std_20)
  target_link_libraries(${target} INTERFACE kinema::messages absl::status absl::statusor)
  foreach(library IN LISTS ARGN)
    target_link_libraries(${target} INTERFACE $<LINK_ONLY:${library}>)
  endforeach()
endfunction()

kinema_public_library(sdk kinema::sdk)
if(KINEMA_CORE)
  kinema_public_library(core kinema::embedded kinema::decoder)
endif()
