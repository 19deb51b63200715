# wile_add_diagram(<target> CHART <symbol> SOURCES <file>... OUTPUT <file>...
#                  [LIKE <target>] [INCLUDE_DIRECTORIES <dir>...] [DEFINITIONS <definition>...]
#                  [OPTIONS <flag of wile export>...])
#
# Adds a target, built by default, that keeps the diagrams of a chart declared in C or C++ up to
# date. SOURCES hold the chart and its parts. They are compiled again with the callbacks' names in
# place of their addresses, so none of the game is linked, and a mistake in the chart fails the
# build. Each OUTPUT's ending gives its format; a relative one is in the current build directory.
# LIKE takes the include directories and definitions of another target, such as the game.
#
# wile_add_diagram(<target> CHART <file> OUTPUT <file>... [OPTIONS <flag of wile export>...])
#
# The same for a .wile or .scxml file, relative to the current source folder. The diagrams also
# follow the files that it imports or extends.
include("${CMAKE_CURRENT_LIST_DIR}/WileNamesOnly.cmake")

function(wile_add_diagram target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "CHART;LIKE"
                        "SOURCES;OUTPUT;INCLUDE_DIRECTORIES;DEFINITIONS;OPTIONS")
  string(REGEX MATCH "\\.(wile|scxml)$" is_file "${arg_CHART}")
  if(arg_UNPARSED_ARGUMENTS OR NOT arg_CHART OR NOT (arg_SOURCES OR is_file) OR NOT arg_OUTPUT)
    message(FATAL_ERROR "usage: wile_add_diagram(<target> CHART <symbol> SOURCES <file>... "
                        "OUTPUT <file>... [LIKE <target>] [INCLUDE_DIRECTORIES <dir>...] "
                        "[DEFINITIONS <definition>...] [OPTIONS <flag>...]), or with CHART <file> "
                        "and no SOURCES")
  endif()
  if(CMAKE_CROSSCOMPILING AND NOT CMAKE_CROSSCOMPILING_EMULATOR)
    message(STATUS "Wilechart: leaving out ${target}, which a cross build cannot run")
    add_custom_target(${target})
    return()
  endif()

  set(folder "${CMAKE_CURRENT_BINARY_DIR}/${target}.wile")
  if("${target}.wile" IN_LIST arg_OUTPUT OR "${folder}" IN_LIST arg_OUTPUT)
    set(folder "${folder}.d")
  endif()
  if(is_file)
    _wile_draw_file(${target} "${folder}")
    return()
  endif()
  set(chart_file "${folder}/${arg_CHART}.scxml")
  _wile_add_chart_writer(${target}_writer "${folder}")
  add_custom_command(OUTPUT "${chart_file}"
    COMMAND ${target}_writer "${chart_file}"
    DEPENDS ${target}_writer
    COMMENT "Checking chart ${arg_CHART}" VERBATIM)

  set(outputs "${chart_file}")
  foreach(output IN LISTS arg_OUTPUT)
    get_filename_component(output "${output}" ABSOLUTE BASE_DIR "${CMAKE_CURRENT_BINARY_DIR}")
    get_filename_component(directory "${output}" DIRECTORY)
    get_filename_component(name "${output}" NAME)
    if(output MATCHES "\\.scxml$")
      set(command "${CMAKE_COMMAND}" -E copy "${chart_file}" "${output}")
      set(tool "")
    elseif(TARGET wile::cli)
      set(command wile::cli export "${chart_file}" -o "${output}" ${arg_OPTIONS})
      set(tool wile::cli)
    else()
      message(WARNING "${target} cannot draw ${name}: the wile command was not built, as it needs "
                      "Graphviz, expat and Jansson. The chart is still checked.")
      continue()
    endif()
    add_custom_command(OUTPUT "${output}"
      COMMAND "${CMAKE_COMMAND}" -E make_directory "${directory}"
      COMMAND ${command}
      DEPENDS "${chart_file}" ${tool}
      COMMENT "Writing ${name}" VERBATIM)
    list(APPEND outputs "${output}")
  endforeach()
  add_custom_target(${target} ALL DEPENDS ${outputs})
endfunction()

# The target for a chart file. Reads the caller's arg_ variables.
function(_wile_draw_file target folder)
  if(NOT TARGET wile::cli)
    message(WARNING "${target} cannot draw ${arg_CHART}: the wile command was not built, as it "
                    "needs Graphviz, expat and Jansson.")
    add_custom_target(${target})
    return()
  endif()
  get_filename_component(chart "${arg_CHART}" ABSOLUTE)
  set(outputs "")
  foreach(output IN LISTS arg_OUTPUT)
    get_filename_component(output "${output}" ABSOLUTE BASE_DIR "${CMAKE_CURRENT_BINARY_DIR}")
    get_filename_component(directory "${output}" DIRECTORY)
    get_filename_component(name "${output}" NAME)
    list(LENGTH outputs number)
    add_custom_command(OUTPUT "${output}"
      COMMAND "${CMAKE_COMMAND}" -E make_directory "${directory}" "${folder}"
      COMMAND wile::cli export "${chart}" -o "${output}" --depfile "${folder}/${number}.d"
              ${arg_OPTIONS}
      DEPENDS "${chart}" wile::cli
      DEPFILE "${folder}/${number}.d"
      COMMENT "Writing ${name}" VERBATIM)
    list(APPEND outputs "${output}")
  endforeach()
  add_custom_target(${target} ALL DEPENDS ${outputs})
endfunction()

# The program that validates the chart and writes its file. Reads the caller's arg_ variables.
function(_wile_add_chart_writer writer folder)
  _wile_add_names_only_program(${writer} "${folder}" main)
  target_link_libraries(${writer} PRIVATE wile::scxml_writer)
  file(CONFIGURE OUTPUT "${main}" @ONLY CONTENT [[
#include <stdio.h>
#include <wile/outline.h>
#include <wile/scxml.h>

WILE_DECLARE(@arg_CHART@);

int main(int argc, char **argv)
{
    static wile_report report;
    wile_chart *chart = wile_chart_create(@arg_CHART@, NULL, &report);
    if (report.text[0])
        fprintf(stderr, "%s\n", report.text);
    bool saved = chart && argc == 2 && wile_scxml_save(chart, NULL, argv[1], &report) == WILE_OK;
    if (chart && !saved)
        fprintf(stderr, "%s\n", report.text);
    wile_chart_destroy(chart);
    return saved ? 0 : 1;
}
]])
endfunction()
