find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)
find_library(XXHASH_LIBRARY xxhash REQUIRED)

kinema_library(base
  SOURCES arena.cc bulk_array.cc crew.cc math.cc names.cc ordering.cc parallel.cc snapshot.cc status.cc
          transform.cc utf8.cc wide_text.cc
  PUBLIC absl::status absl::statusor absl::function_ref fmt::fmt hwy::hwy
  PRIVATE absl::strings absl::cord TBB::tbb ${XXHASH_LIBRARY})
target_include_directories(kinema_base SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})
# Kernels are built for AVX-512, AVX2, NEON and plain C++. The older x86 targets lack fused
# multiply-add, and SVE's vectors cannot be members of a struct.
target_compile_definitions(kinema_base PUBLIC
  "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_SSE4|HWY_AVX3_DL|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128)")
