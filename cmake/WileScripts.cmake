# wile_add_scripts(<name> CHART <file> SCRIPTS <file>... [MIN_COVERAGE <percent>]
#                  [BINDINGS <file>])
#
# Adds a ctest test <name>.<script> for each script, which runs it on the chart with `wile run`.
# With MIN_COVERAGE, the test <name>.coverage fails unless the scripts between them fire that share
# of the chart's transitions. BINDINGS is a file of wile_add_bindings. Paths are relative to the
# current source folder.
#
# For a chart or bindings in C or C++, give CHART, BINDINGS, SOURCES and the rest as to
# wile_add_diagram. The target <name>_chart, built by default, then makes the files for the tests.
include("${CMAKE_CURRENT_LIST_DIR}/WileNamesOnly.cmake")

function(wile_add_scripts name)
  _wile_parse_arguments("" "CHART;MIN_COVERAGE" SCRIPTS)
  if(arg_UNPARSED_ARGUMENTS OR arg_KEYWORDS_MISSING_VALUES OR NOT arg_CHART OR NOT arg_SCRIPTS)
    message(FATAL_ERROR
      "usage: wile_add_scripts(<name> CHART <file> SCRIPTS <file>... [MIN_COVERAGE <percent>] "
      "[BINDINGS <file>]), or with a chart or bindings in SOURCES as for wile_add_diagram")
  endif()
  if(NOT TARGET wile::cli)
    message(WARNING "wile_add_scripts(${name}) cannot run its scripts: the wile command was not "
                    "built, as it needs expat and Jansson. The test ${name} stands for "
                    "them, and is listed as not run.")
    add_test(NAME "${name}" COMMAND "${CMAKE_COMMAND}" -E false)
    set_tests_properties("${name}" PROPERTIES DISABLED ON)
    return()
  endif()
  if(arg_SOURCES)
    _wile_return_unless_tools_run(${name}_chart)
  endif()
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/${name}.scripts")
  _wile_prepare_chart(${name}_chart "${folder}/chart.wile")
  if(arg_SOURCES)
    add_custom_target(${name}_chart ALL DEPENDS ${chart_depends})
  endif()

  set(tests "")
  set(counts "")
  foreach(script IN LISTS arg_SCRIPTS)
    get_filename_component(script "${script}" ABSOLUTE)
    get_filename_component(stem "${script}" NAME_WLE)
    if("${name}.${stem}" IN_LIST tests)
      message(FATAL_ERROR "wile_add_scripts(${name}): two scripts are named ${stem}; rename one")
    endif()
    # A folder each, so that scripts that save files can run at the same time.
    file(MAKE_DIRECTORY "${folder}/${stem}")
    set(options "")
    if(DEFINED arg_MIN_COVERAGE)
      set(options --coverage "${folder}/${stem}/coverage.txt")
      list(APPEND counts "${folder}/${stem}/coverage.txt")
    endif()
    add_test(NAME "${name}.${stem}"
             COMMAND wile::cli run "${chart_file}" "${script}" ${options} ${chart_flags}
             WORKING_DIRECTORY "${folder}/${stem}")
    list(APPEND tests "${name}.${stem}")
  endforeach()

  if(DEFINED arg_MIN_COVERAGE)
    # Runs add to their files, so an earlier run would cover for a script that has since changed.
    add_test(NAME "${name}.coverage.reset" COMMAND "${CMAKE_COMMAND}" -E rm -f ${counts})
    add_test(NAME "${name}.coverage"
             COMMAND wile::cli coverage "${chart_file}" ${counts} --min "${arg_MIN_COVERAGE}" ${chart_flags})
    set_tests_properties("${name}.coverage.reset" PROPERTIES FIXTURES_SETUP "${name}.reset")
    set_tests_properties(${tests} PROPERTIES
      FIXTURES_REQUIRED "${name}.reset" FIXTURES_SETUP "${name}.counts")
    set_tests_properties("${name}.coverage" PROPERTIES FIXTURES_REQUIRED "${name}.counts")
  endif()
endfunction()
