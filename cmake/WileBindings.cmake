# wile_add_bindings(<target> BINDINGS <symbol> SOURCES <file>... OUTPUT <file> [CHARTS <file>...]
#                   [HEADER <file>] [LINT]
#                   [LIKE <target>] [INCLUDE_DIRECTORIES <dir>...] [DEFINITIONS <definition>...])
#
# Adds a target, built by default, that writes a game's bindings to a file for `wile --bindings`.
# SOURCES hold the outline of declarations. They are compiled again with the callbacks' names in
# place of their addresses, so none of the game is linked. A relative OUTPUT is in the current build
# directory. The build fails if the game would refuse one of the CHARTS, or with LINT if
# `wile check` finds anything in one. LIKE takes the include directories and definitions of another
# target, such as the game.
#
# With HEADER, BINDINGS is a C++ function that is declared there, takes nothing and returns a
# wile::bindings.
include("${CMAKE_CURRENT_LIST_DIR}/WileNamesOnly.cmake")

function(wile_add_bindings target)
  _wile_parse_arguments(LINT OUTPUT CHARTS)
  if(arg_UNPARSED_ARGUMENTS OR NOT arg_BINDINGS OR NOT arg_SOURCES OR NOT arg_OUTPUT)
    message(FATAL_ERROR "usage: wile_add_bindings(<target> BINDINGS <symbol> SOURCES <file>... "
                        "OUTPUT <file> [CHARTS <file>...] [HEADER <file>] [LINT] [LIKE <target>] "
                        "[INCLUDE_DIRECTORIES <dir>...] [DEFINITIONS <definition>...])")
  endif()
  _wile_return_unless_tools_run(${target})

  get_filename_component(output "${arg_OUTPUT}" ABSOLUTE BASE_DIR "${CMAKE_CURRENT_BINARY_DIR}")
  _wile_write_bindings(${target} "${CMAKE_CURRENT_BINARY_DIR}/${target}.wile" "${output}")
  # A helper that is given this file waits for this target.
  set_property(GLOBAL PROPERTY "wile_target_of_${output}" ${target})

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
                    "needs expat and Jansson. The bindings are still written.")
  endif()
  add_custom_target(${target} ALL ${check} DEPENDS "${output}" VERBATIM)
endfunction()
