# What the helpers share: getting from a game's sources to files that the wile command reads.
include_guard(GLOBAL)

# Each helper parses these beside its own keywords, with the prefix `arg`. The functions below read
# the caller's arg_ variables.
macro(_wile_parse_arguments flags words lists)
  cmake_parse_arguments(PARSE_ARGV 1 arg "${flags}" "${words};BINDINGS;HEADER;LIKE"
                        "${lists};SOURCES;INCLUDE_DIRECTORIES;DEFINITIONS")
  # An inline function of bindings has no other source.
  if(arg_HEADER AND NOT arg_SOURCES)
    set(arg_SOURCES "${arg_HEADER}")
  endif()
endmacro()

# Where the build cannot run what it compiles, adds an empty target and returns from the caller.
macro(_wile_return_unless_tools_run target)
  if(CMAKE_CROSSCOMPILING AND NOT CMAKE_CROSSCOMPILING_EMULATOR)
    message(STATUS "Wilechart: leaving out ${target}, which a cross build cannot run")
    add_custom_target(${target})
    return()
  endif()
endmacro()

# Adds the rules that bring CHART and BINDINGS to the wile command, and sets:
#
#   chart_file     a .wile or .scxml file
#   chart_flags    --bindings and a file, or nothing
#   chart_depends  the DEPENDS of a custom command that reads them
#
# Without SOURCES, both are files already. With SOURCES, BINDINGS is a symbol of theirs, and so is
# CHART unless it ends in .wile or .scxml. What is made of them goes in `folder`.
function(_wile_prepare_chart target folder)
  set(bindings "")
  set(depends "")
  if(arg_SOURCES AND NOT arg_CHART MATCHES "\\.(wile|scxml)$")
    set(chart "${folder}/${arg_CHART}.scxml")
    _wile_write_chart(${target} "${folder}" "${chart}")
  else()
    get_filename_component(chart "${arg_CHART}" ABSOLUTE)
    if(arg_BINDINGS AND arg_SOURCES)
      set(bindings "${folder}/game.bindings")
      _wile_write_bindings(${target} "${folder}" "${bindings}")
    elseif(arg_BINDINGS)
      get_filename_component(bindings "${arg_BINDINGS}" ABSOLUTE)
      get_property(depends GLOBAL PROPERTY "wile_target_of_${bindings}")
    endif()
  endif()
  set(chart_file "${chart}" PARENT_SCOPE)
  set(chart_depends "${chart}" ${bindings} ${depends} PARENT_SCOPE)
  if(bindings)
    list(PREPEND bindings --bindings)
  endif()
  set(chart_flags "${bindings}" PARENT_SCOPE)
endfunction()

# The rule that validates the symbol CHART, with BINDINGS if there are any, and writes it as SCXML.
function(_wile_write_chart target folder output)
  _wile_add_names_only_program(${target}_writer "${folder}" WileChart.c "${arg_CHART}")
  target_link_libraries(${target}_writer PRIVATE wile::scxml_writer)
  # A writer is given no folder, whose name Windows might not pass to main whole.
  cmake_path(RELATIVE_PATH output BASE_DIRECTORY "${folder}" OUTPUT_VARIABLE name)
  add_custom_command(OUTPUT "${output}"
    COMMAND ${target}_writer "${name}"
    WORKING_DIRECTORY "${folder}"
    DEPENDS ${target}_writer
    COMMENT "Checking chart ${arg_CHART}" VERBATIM)
endfunction()

# The rule that writes the symbol BINDINGS as a bindings file.
function(_wile_write_bindings target folder output)
  _wile_add_names_only_program(${target}_writer "${folder}" WileBindings.c "")
  target_link_libraries(${target}_writer PRIVATE wile::wile)
  get_filename_component(directory "${output}" DIRECTORY)
  add_custom_command(OUTPUT "${output}"
    COMMAND ${target}_writer written
    COMMAND "${CMAKE_COMMAND}" -E make_directory "${directory}"
    COMMAND "${CMAKE_COMMAND}" -E copy written "${output}"
    WORKING_DIRECTORY "${folder}"
    DEPENDS ${target}_writer
    COMMENT "Writing the bindings ${arg_BINDINGS}" VERBATIM)
endfunction()

# Adds a program made of a game's outlines and none of its code, which the caller links. `main` is a
# C file of this folder. It gets the symbol `chart`, which may be "", joined with BINDINGS, from
#
#   const wile_row *wile_game_outline(void);
function(_wile_add_names_only_program program folder main chart)
  set(ending cpp)
  if(CMAKE_C_COMPILER_LOADED)
    set(ending c)
  endif()
  configure_file("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/${main}" "${folder}/main.${ending}" COPYONLY)
  if(arg_HEADER)
    set(ending cpp)
  endif()
  _wile_write_outline_source("${folder}/game_outline.${ending}" "${chart}")
  add_executable(${program} EXCLUDE_FROM_ALL ${arg_SOURCES} "${folder}/game_outline.${ending}")
  if(CMAKE_C_COMPILER_LOADED)
    target_sources(${program} PRIVATE "${folder}/main.c")
    target_compile_features(${program} PRIVATE c_std_11)
  else()
    target_sources(${program} PRIVATE "${folder}/main.cpp")
  endif()
  if(CMAKE_CXX_COMPILER_LOADED)
    target_compile_features(${program} PRIVATE cxx_std_17)
  endif()
  set_target_properties(${program} PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY "${folder}" EXPORT_COMPILE_COMMANDS OFF UNITY_BUILD OFF)
  target_compile_definitions(${program} PRIVATE WILE_NAMES_ONLY ${arg_DEFINITIONS})
  target_include_directories(${program} PRIVATE ${arg_INCLUDE_DIRECTORIES})
  if(arg_LIKE)
    target_compile_definitions(${program} PRIVATE $<TARGET_PROPERTY:${arg_LIKE},COMPILE_DEFINITIONS>)
    target_include_directories(${program} PRIVATE $<TARGET_PROPERTY:${arg_LIKE},INCLUDE_DIRECTORIES>)
    target_compile_features(${program} PRIVATE $<TARGET_PROPERTY:${arg_LIKE},COMPILE_FEATURES>)
  endif()
  # Callbacks defined beside the chart are now unused: no warning, and no need for what they call.
  # A sanitizer would keep every variable, and so all that those point at.
  if(NOT MSVC)
    target_compile_options(${program} PRIVATE -w -ffunction-sections -fdata-sections -fno-sanitize=all)
    # C++ bindings take their functions' addresses. The optimiser drops those, unless the game's
    # flags hinder it.
    if(arg_HEADER)
      target_compile_options(${program} PRIVATE -O1)
    endif()
    target_link_options(${program} PRIVATE "LINKER:$<IF:$<PLATFORM_ID:Darwin>,-dead_strip,--gc-sections>")
  elseif(arg_HEADER)
    target_link_options(${program} PRIVATE /FORCE:UNRESOLVED)
  endif()
endfunction()

# Writes the source of wile_game_outline. With HEADER, BINDINGS is a function declared there that
# gives a wile::bindings. Otherwise it is an outline.
function(_wile_write_outline_source path chart)
  set(top "#include <wile/outline.h>\n")
  set(body "")
  set(parts "")
  if(arg_HEADER)
    if(NOT arg_BINDINGS OR NOT CMAKE_CXX_COMPILER_LOADED)
      message(FATAL_ERROR "HEADER needs BINDINGS, the name of a function that it declares, and a "
                          "project with the language CXX")
    endif()
    get_filename_component(header "${arg_HEADER}" ABSOLUTE)
    set(top "#include \"${header}\"\n#include <wile/wile.hpp>\n")
    set(body "    static auto wile_bindings_ = ${arg_BINDINGS}();\n")
    set(parts "wile_bindings_.get()")
  elseif(arg_BINDINGS)
    string(APPEND top "WILE_DECLARE(${arg_BINDINGS});\n")
    set(parts ${arg_BINDINGS})
  endif()
  if(chart)
    string(APPEND top "WILE_DECLARE(${chart});\n")
  endif()
  if(chart AND parts)
    string(APPEND body
      "    static wile_row wile_whole_[4];\n"
      "    wile_whole_[0] = ${chart}[0];\n"
      "    wile_whole_[1].kind = wile_whole_[2].kind = WILE_ROW_USE;\n"
      "    wile_whole_[1].part = ${chart};\n"
      "    wile_whole_[2].part = ${parts};\n"
      "    return wile_whole_;\n")
  else()
    string(APPEND body "    return ${chart}${parts};\n")
  endif()
  file(CONFIGURE OUTPUT "${path}" @ONLY
       CONTENT "@top@\nWILE_EXTERN_ const wile_row *wile_game_outline(void)\n{\n@body@}\n")
endfunction()
