set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)

# The same bits everywhere: the compiler may not fuse a multiply and an add on its own.
add_compile_options(-ffp-contract=off -fno-math-errno)

# Within another project, these are its choices.
if(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

  find_program(KINEMA_CCACHE ccache)
  if(KINEMA_CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    # Relative paths let several checkouts share one cache.
    set(CMAKE_CXX_COMPILER_LAUNCHER
        env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} CCACHE_NOHASHDIR=1 ${KINEMA_CCACHE})
  endif()

  include(CheckLinkerFlag)
  check_linker_flag(CXX -fuse-ld=mold KINEMA_HAS_MOLD)
  if(KINEMA_HAS_MOLD)
    add_link_options(-fuse-ld=mold)
  endif()
endif()

if(KINEMA_SANITIZE)
  set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
  add_compile_options(${sanitizers} -fno-omit-frame-pointer -D_GLIBCXX_ASSERTIONS)
  add_link_options(${sanitizers})
endif()

set(KINEMA_WARNINGS -Wall -Wextra -Wshadow -Wnon-virtual-dtor -Wno-missing-field-initializers)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  # GCC 12 reports these falsely inside std::string, std::optional and its own AVX-512 headers.
  list(APPEND KINEMA_WARNINGS -Wno-restrict -Wno-maybe-uninitialized -Wno-uninitialized)
endif()
if(KINEMA_WERROR)
  list(APPEND KINEMA_WARNINGS -Werror)
endif()
