# wile_compile_chart(<target> NAME <name> CHART <symbol or file> [SOURCES <file>...]
#                    [BINDINGS <symbol> [HEADER <file>]] [INCLUDE <file>...] [CODE_ONLY]
#                    [OUTPUT <file.c>] [LIKE <target>] [INCLUDE_DIRECTORIES <dir>...]
#                    [DEFINITIONS <definition>...])
#
# Compiles a chart to C whenever it changes, and adds the result to <target>, which can then include
# "<name>.h". CHART, SOURCES, BINDINGS and HEADER are as for wile_add_diagram, and LIKE is <target>
# unless you name another. The generated source includes each INCLUDE, which must declare the game's
# types. Name a .c file there, in place of adding it to <target>, and its callbacks can be inlined.
#
# CODE_ONLY, which HEADER implies, writes <name>_code for wile_chart_use_code, and no constant chart.
# OUTPUT puts the source, and the header beside it, where you choose. A cross build cannot run the
# generator, and takes the files that a native build has left there.
include("${CMAKE_CURRENT_LIST_DIR}/WileNamesOnly.cmake")

function(wile_compile_chart target)
  _wile_parse_arguments(CODE_ONLY "NAME;CHART;OUTPUT" INCLUDE)
  string(REGEX MATCH "\\.(wile|scxml)$" is_file "${arg_CHART}")
  if(arg_UNPARSED_ARGUMENTS OR NOT TARGET ${target} OR NOT arg_NAME OR NOT arg_CHART
     OR NOT (arg_SOURCES OR is_file) OR (is_file AND arg_SOURCES AND NOT arg_BINDINGS)
     OR (arg_OUTPUT AND NOT arg_OUTPUT MATCHES "\\.c$"))
    message(FATAL_ERROR "usage: wile_compile_chart(<existing target> NAME <name> "
                        "CHART <symbol or file> [SOURCES <file>...] "
                        "[BINDINGS <symbol> [HEADER <file>]] [INCLUDE <file>...] [CODE_ONLY] "
                        "[OUTPUT <file.c>] [LIKE <target>] [INCLUDE_DIRECTORIES <dir>...] "
                        "[DEFINITIONS <definition>...])")
  endif()
  if(NOT CMAKE_C_COMPILER_LOADED)
    message(FATAL_ERROR "A compiled chart is C: add C to the languages of your project()")
  endif()

  set(step ${target}_${arg_NAME})
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/${step}.wile")
  set(source "${folder}/out/${arg_NAME}.c")
  if(arg_OUTPUT)
    get_filename_component(source "${arg_OUTPUT}" ABSOLUTE BASE_DIR "${CMAKE_CURRENT_BINARY_DIR}")
  endif()
  string(REGEX REPLACE "c$" "h" header "${source}")
  get_filename_component(directory "${source}" DIRECTORY)
  _wile_add_compiled_source(${target} "${source}")
  target_include_directories(${target} PUBLIC "$<BUILD_INTERFACE:${directory}>")
  if(CMAKE_CROSSCOMPILING AND NOT CMAKE_CROSSCOMPILING_EMULATOR)
    if(NOT arg_OUTPUT OR NOT EXISTS "${source}")
      message(FATAL_ERROR "A cross build cannot compile the chart ${arg_CHART}. Give it an OUTPUT "
                          "outside the build folder, and build it natively first.")
    endif()
    return()
  endif()

  # Relative to the output, so that the two can move to another machine together.
  set(includes "")
  file(MAKE_DIRECTORY "${directory}" "${folder}")
  file(REAL_PATH "${directory}" real_directory)
  foreach(include IN LISTS arg_INCLUDE)
    file(REAL_PATH "${include}" include)
    file(RELATIVE_PATH include "${real_directory}" "${include}")
    list(APPEND includes "${include}")
  endforeach()
  if(arg_SOURCES)
    _wile_compile_with_sources()
  else()
    _wile_compile_with_command()
  endif()
  # The header is written only if it differs, so that an edit to the chart compiles none of the game.
  add_custom_command(OUTPUT "${source}" BYPRODUCTS "${header}"
    COMMAND "${CMAKE_COMMAND}" -E make_directory "${directory}"
    COMMAND ${command}
    DEPENDS ${depends}
    DEPFILE "${folder}/compile.d"
    COMMENT "Compiling chart ${arg_CHART}" VERBATIM)
  add_custom_target(${step} DEPENDS "${source}")
  add_dependencies(${target} ${step})
  set_property(SOURCE "${source}" TARGET_DIRECTORY ${target} PROPERTY GENERATED ON)
endfunction()

# The source takes the game's flags, but for those that would break it. A precompiled header may be
# C++, and in a unity build its private names would meet the game's. Like the engine, it needs IEEE
# arithmetic, and lets a callback's exception pass.
function(_wile_add_compiled_source target source)
  set(flags "")
  if(MSVC)
    set(flags /fp:precise)
  elseif(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
    set(flags -fno-fast-math)
    if(NOT CMAKE_SYSTEM_NAME STREQUAL "Generic")
      list(APPEND flags -fexceptions)
    endif()
  endif()
  target_sources(${target} PRIVATE "${source}")
  set_source_files_properties("${source}" TARGET_DIRECTORY ${target} PROPERTIES
    SKIP_PRECOMPILE_HEADERS ON SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS "${flags}")
endfunction()

# These two set `command` and `depends`, from the variables of the function above.

function(_wile_compile_with_sources)
  if(NOT arg_LIKE)
    set(arg_LIKE ${target})
  endif()
  set(chart -)
  set(symbol "${arg_CHART}")
  if(is_file)
    get_filename_component(chart "${arg_CHART}" ABSOLUTE)
    set(symbol "")
  endif()
  _wile_add_names_only_program(${step}_writer "${folder}" WileCompile.c "${symbol}")
  target_link_libraries(${step}_writer PRIVATE wile::text)
  if(arg_CHART MATCHES "\\.scxml$")
    target_link_libraries(${step}_writer PRIVATE wile::scxml)
    target_compile_definitions(${step}_writer PRIVATE WILE_READS_SCXML)
  endif()
  set(extent whole)
  if(arg_CODE_ONLY OR arg_HEADER)
    set(extent code)
  endif()
  set(command ${step}_writer ${arg_NAME} "${source}" "${header}" ${extent} "${CMAKE_SOURCE_DIR}/"
              "${folder}/compile.d" "${chart}" ${includes} PARENT_SCOPE)
  set(depends ${step}_writer PARENT_SCOPE)
endfunction()

function(_wile_compile_with_command)
  if(NOT TARGET wile::cli)
    message(FATAL_ERROR "Compiling ${arg_CHART} without SOURCES needs the wile command, which was "
                        "not built")
  endif()
  _wile_prepare_chart(${step} "${folder}")
  list(TRANSFORM includes PREPEND --include=)
  if(arg_CODE_ONLY)
    list(APPEND chart_flags --code-only)
  endif()
  set(command wile::cli compile "${chart_file}" -o "${source}" --name ${arg_NAME}
              --depfile "${folder}/compile.d" ${chart_flags} ${includes} PARENT_SCOPE)
  set(depends wile::cli ${chart_depends} PARENT_SCOPE)
endfunction()
