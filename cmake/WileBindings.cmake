# wile_add_bindings(<target> BINDINGS <symbol> SOURCES <file>... OUTPUT <file> [CHARTS <file>...]
#                   [LINT] [LIKE <target>] [INCLUDE_DIRECTORIES <dir>...] [DEFINITIONS <definition>...])
#
# Adds a target, built by default, that writes a game's bindings to a file for `wile --bindings`.
# SOURCES hold the outline of declarations. They are compiled again with the callbacks' names in
# place of their addresses, so none of the game is linked. A relative OUTPUT is in the current build
# directory. The build fails if the game would refuse one of the CHARTS, or with LINT if
# `wile check` finds anything in one. LIKE takes the include directories and definitions of another
# target, such as the game.
include("${CMAKE_CURRENT_LIST_DIR}/WileNamesOnly.cmake")

function(wile_add_bindings target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "LINT" "BINDINGS;OUTPUT;LIKE"
                        "SOURCES;CHARTS;INCLUDE_DIRECTORIES;DEFINITIONS")
  if(arg_UNPARSED_ARGUMENTS OR NOT arg_BINDINGS OR NOT arg_SOURCES OR NOT arg_OUTPUT)
    message(FATAL_ERROR "usage: wile_add_bindings(<target> BINDINGS <symbol> SOURCES <file>... "
                        "OUTPUT <file> [CHARTS <file>...] [LINT] [LIKE <target>] "
                        "[INCLUDE_DIRECTORIES <dir>...] [DEFINITIONS <definition>...])")
  endif()
  if(CMAKE_CROSSCOMPILING AND NOT CMAKE_CROSSCOMPILING_EMULATOR)
    message(STATUS "Wilechart: leaving out ${target}, which a cross build cannot run")
    add_custom_target(${target})
    return()
  endif()

  set(folder "${CMAKE_CURRENT_BINARY_DIR}/${target}.wile")
  _wile_add_names_only_program(${target}_writer "${folder}" main)
  configure_file("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/WileBindings.c" "${main}" COPYONLY)
  target_compile_definitions(${target}_writer PRIVATE WILE_BINDINGS=${arg_BINDINGS})
  target_link_libraries(${target}_writer PRIVATE wile::wile)

  get_filename_component(output "${arg_OUTPUT}" ABSOLUTE BASE_DIR "${CMAKE_CURRENT_BINARY_DIR}")
  get_filename_component(directory "${output}" DIRECTORY)
  add_custom_command(OUTPUT "${output}"
    COMMAND ${target}_writer "${folder}/written"
    COMMAND "${CMAKE_COMMAND}" -E make_directory "${directory}"
    COMMAND "${CMAKE_COMMAND}" -E copy "${folder}/written" "${output}"
    DEPENDS ${target}_writer
    COMMENT "Writing the bindings ${arg_BINDINGS}" VERBATIM)

  # The check runs in every build, since a chart may depend on files that only it names.
  set(check "")
  if(arg_CHARTS AND TARGET wile::cli)
    set(check COMMAND wile::cli check --bindings "${output}")
    if(NOT arg_LINT)
      list(APPEND check --no-lint)
    endif()
    foreach(chart IN LISTS arg_CHARTS)
      get_filename_component(chart "${chart}" ABSOLUTE)
      list(APPEND check "${chart}")
    endforeach()
    list(APPEND check COMMENT "Checking charts against ${arg_BINDINGS}")
  elseif(arg_CHARTS)
    message(WARNING "${target} cannot check its charts: the wile command was not built, as it "
                    "needs Graphviz, expat and Jansson. The bindings are still written.")
  endif()
  add_custom_target(${target} ALL ${check} DEPENDS "${output}" VERBATIM)
endfunction()
