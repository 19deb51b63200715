# wile_add_diagram(<target> CHART <symbol> SOURCES <file>... OUTPUT <file>...
#                  [BINDINGS <symbol> [HEADER <file>]]
#                  [LIKE <target>] [INCLUDE_DIRECTORIES <dir>...] [DEFINITIONS <definition>...]
#                  [OPTIONS <flag of wile export>...])
#
# Adds a target, built by default, that keeps the diagrams of a chart declared in C or C++ up to
# date. SOURCES hold the chart and its parts. They are compiled again with the callbacks' names in
# place of their addresses, so none of the game is linked, and a mistake in the chart fails the
# build. Each OUTPUT's ending gives its format; a relative one is in the current build directory.
# BINDINGS, HEADER and LIKE are as for wile_add_bindings.
#
# wile_add_diagram(<target> CHART <file> OUTPUT <file>... [BINDINGS <file>]
#                  [OPTIONS <flag of wile export>...])
#
# The same for a .wile or .scxml file, relative to the current source folder. The diagrams also
# follow the files that it imports or extends. BINDINGS is a file of wile_add_bindings, or with
# SOURCES a symbol.
include("${CMAKE_CURRENT_LIST_DIR}/WileNamesOnly.cmake")

function(wile_add_diagram target)
  _wile_parse_arguments("" CHART "OUTPUT;OPTIONS")
  string(REGEX MATCH "\\.(wile|scxml)$" is_file "${arg_CHART}")
  if(arg_UNPARSED_ARGUMENTS OR NOT arg_CHART OR NOT (arg_SOURCES OR is_file) OR NOT arg_OUTPUT)
    message(FATAL_ERROR "usage: wile_add_diagram(<target> CHART <symbol> SOURCES <file>... "
                        "OUTPUT <file>... [BINDINGS <symbol> [HEADER <file>]] [LIKE <target>] "
                        "[INCLUDE_DIRECTORIES <dir>...] [DEFINITIONS <definition>...] "
                        "[OPTIONS <flag>...]), or with CHART <file> and no SOURCES")
  endif()
  _wile_return_unless_tools_run(${target})

  set(folder "${CMAKE_CURRENT_BINARY_DIR}/${target}.wile")
  if("${target}.wile" IN_LIST arg_OUTPUT OR "${folder}" IN_LIST arg_OUTPUT)
    set(folder "${folder}.d")
  endif()
  _wile_prepare_chart(${target} "${folder}")

  set(outputs "${chart_file}")
  foreach(output IN LISTS arg_OUTPUT)
    get_filename_component(output "${output}" ABSOLUTE BASE_DIR "${CMAKE_CURRENT_BINARY_DIR}")
    get_filename_component(directory "${output}" DIRECTORY)
    get_filename_component(name "${output}" NAME)
    list(LENGTH outputs number)
    _wile_lack_to_draw("${name}" lack)
    if(output MATCHES "\\.scxml$" AND NOT is_file)
      set(rule COMMAND "${CMAKE_COMMAND}" -E copy "${chart_file}" "${output}" DEPENDS)
    elseif(NOT lack)
      set(rule COMMAND wile::cli export "${chart_file}" -o "${output}" ${chart_flags} ${arg_OPTIONS})
      if(is_file)
        list(APPEND rule --depfile "${folder}/${number}.d" DEPFILE "${folder}/${number}.d")
      endif()
      list(APPEND rule DEPENDS wile::cli)
    else()
      message(WARNING "${target} cannot draw ${name}: the wile command ${lack}. A chart in C or "
                      "C++ is still checked.")
      continue()
    endif()
    add_custom_command(OUTPUT "${output}"
      COMMAND "${CMAKE_COMMAND}" -E make_directory "${directory}" "${folder}"
      ${rule} ${chart_depends}
      COMMENT "Writing ${name}" VERBATIM)
    list(APPEND outputs "${output}")
  endforeach()
  add_custom_target(${target} ALL DEPENDS ${outputs})
endfunction()

# Sets `result` to what keeps the wile command from writing the file `name`, or to "".
function(_wile_lack_to_draw name result)
  set(${result} "" PARENT_SCOPE)
  if(NOT TARGET wile::cli)
    set(${result} "was not built, as it needs expat and Jansson" PARENT_SCOPE)
    return()
  endif()
  get_target_property(lacks_graphviz wile::cli WILE_LACKS_GRAPHVIZ)
  set(text "(mmd|mermaid|puml|plantuml|wile|scxml)")
  if(lacks_graphviz AND NOT name MATCHES "\\.${text}$"
     AND NOT ";${arg_OPTIONS};" MATCHES ";(--plain|(-T;?|--format[;=])${text});")
    set(${result} "was built without Graphviz" PARENT_SCOPE)
  endif()
endfunction()
