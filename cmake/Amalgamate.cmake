# Joins the core into OUTPUT/wile.c and OUTPUT/wile.h.
#   cmake -DSOURCES=<the core's .c files> -DVERSION=<version> -DOUTPUT=<folder> -P Amalgamate.cmake
cmake_minimum_required(VERSION 3.21)
cmake_path(GET CMAKE_CURRENT_LIST_DIR PARENT_PATH root)

# Appends a file to `text`, with each header of this project in the place of its first #include.
function(append_file path)
  cmake_path(NORMAL_PATH path)
  get_property(is_done GLOBAL PROPERTY "done ${path}")
  if(is_done)
    return()
  endif()
  set_property(GLOBAL PROPERTY "done ${path}" TRUE)

  cmake_path(GET path PARENT_PATH folder)
  cmake_path(RELATIVE_PATH path BASE_DIRECTORY ${root} OUTPUT_VARIABLE name)
  file(READ ${path} rest)
  string(APPEND text "\n\n/* ---- ${name} ---- */\n")
  string(PREPEND rest "\n")
  while(rest MATCHES "\n#include (<(wile/[^>]+)>|\"([^\"]+)\")[^\n]*")
    set(header "${CMAKE_MATCH_2}${CMAKE_MATCH_3}")
    string(FIND "${rest}" "${CMAKE_MATCH_0}" start)
    string(LENGTH "${CMAKE_MATCH_0}" length)
    math(EXPR end "${start} + ${length}")
    string(SUBSTRING "${rest}" 0 ${start} before)
    string(SUBSTRING "${rest}" ${end} -1 rest)
    string(APPEND text "${before}")
    unset(found)
    find_file(found ${header} PATHS ${folder} ${root}/lib ${root}/include
              NO_DEFAULT_PATH NO_CACHE REQUIRED)
    append_file(${found})
  endwhile()
  string(APPEND text "${rest}")
  set(text "${text}" PARENT_SCOPE)
endfunction()

file(READ ${root}/LICENSE licence)
set(banner "/* The core of Wilechart ${VERSION}. Generated: edit the sources instead.\n\n${licence}*/\n")

set(text "${banner}")
append_file(${root}/include/wile/wile.h)
file(WRITE ${OUTPUT}/wile.h "${text}")

set(text "${banner}")
string(APPEND text [[

/* Fused multiply-add would make guards and weights differ between processors. */
#if defined(__clang__)
#pragma STDC FP_CONTRACT OFF
#elif defined(__GNUC__)
#pragma GCC optimize("fp-contract=off")
#elif defined(_MSC_VER)
#pragma fp_contract(off)
#endif

/* Inline functions that came from headers are not all used on every processor. */
#ifdef __clang__
#pragma clang diagnostic ignored "-Wunused-function"
#endif

#include "wile.h"
]])
foreach(source IN LISTS SOURCES)
  append_file(${source})
endforeach()
file(WRITE ${OUTPUT}/wile.c "${text}")
