# How this project's own targets are compiled.

# wile_configure(target): the language, the warnings and the private headers.
function(wile_configure target)
  set_target_properties(${target} PROPERTIES C_STANDARD 11 C_EXTENSIONS OFF)
  target_include_directories(${target} PRIVATE ${wilechart_SOURCE_DIR}/lib)
  if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang" AND NOT MSVC)
    # Fused multiply-add would make guards and weights differ between processors.
    target_compile_options(${target} PRIVATE -ffp-contract=off)
    if(wilechart_IS_TOP_LEVEL)
      target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wconversion
                                               $<$<BOOL:${WILE_WERROR}>:-Werror>)
      if(MINGW)
        # Its isnan and isinf convert to float in a branch that is not taken.
        target_compile_options(${target} PRIVATE -Wno-float-conversion)
      endif()
    endif()
  endif()
endfunction()

# wile_library(name sources...): the installable library wile::name.
function(wile_library name)
  set(target wile_${name})
  add_library(${target} ${ARGN})
  add_library(wile::${name} ALIAS ${target})
  wile_configure(${target})
  set_target_properties(${target} PROPERTIES
    EXPORT_NAME ${name}
    C_VISIBILITY_PRESET hidden
    VERSION ${wilechart_VERSION}
    SOVERSION ${wilechart_VERSION_MAJOR})
  # A game may be a plug-in, and its callbacks may throw through our frames. With no operating
  # system neither is likely, and the code is smaller without.
  if(NOT CMAKE_SYSTEM_NAME STREQUAL "Generic")
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
    if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang" AND NOT MSVC)
      target_compile_options(${target} PRIVATE -fexceptions)
    endif()
  endif()
  set_property(GLOBAL APPEND PROPERTY wile_libraries ${name})
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${wilechart_SOURCE_DIR}/include>)
  # The headers need C11, which not every compiler gives unasked. A C++ project may have no C.
  target_compile_features(${target} INTERFACE $<$<BOOL:$<C_COMPILER_ID>>:c_std_11>)
  if(BUILD_SHARED_LIBS)
    target_compile_definitions(${target} PRIVATE WILE_EXPORTS)
  endif()
  if(NOT name STREQUAL "wile")
    target_link_libraries(${target} PUBLIC wile::wile PRIVATE wile_support)
  endif()
endfunction()
