if(NOT CMAKE_CXX_COMPILER OR MSVC)
  return()
endif()
enable_language(CXX)
set(CMAKE_CXX_STANDARD 17)
# Sanitizer and coverage builds often set only the C flags, which the link needs too.
set(CMAKE_CXX_FLAGS "${CMAKE_CXX_FLAGS} ${CMAKE_C_FLAGS}")

wile_test(cpp_bindings bindings.cpp game.cpp game_bindings.cpp others_macros.cpp LINK wile::text)
wile_test(cpp_without_exceptions bindings.cpp game.cpp game_bindings.cpp LINK wile::text)
target_compile_options(test_cpp_without_exceptions PRIVATE -fno-exceptions -fno-rtti)
wile_test(promise_from_cpp ../promise/from_cpp.cpp ../promise/sleeper.cpp LINK wile::text)
wile_compile_chart(test_promise_from_cpp NAME sleeper_ai CHART sleeper SOURCES ../promise/sleeper.cpp CODE_ONLY)

# Each helper, from bindings in C++ and a chart in C++ or in a file.
set(game BINDINGS castle::game HEADER game.hpp SOURCES game_bindings.cpp)
wile_add_bindings(cpp_check ${game} OUTPUT castle.bindings CHARTS guard.wile)
if(TARGET cpp_check_writer AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
  # A game's own flags must not make the helper need the game.
  target_compile_options(cpp_check_writer BEFORE PRIVATE -fsanitize=address -fno-inline)
endif()
if(TARGET wile::cli)
  wile_add_diagram(cpp_outline_diagram CHART outline ${game} OUTPUT outline.svg outline.scxml)
  wile_add_diagram(cpp_file_diagram CHART guard.wile OUTPUT guard.svg guard.scxml
                   BINDINGS ${CMAKE_CURRENT_BINARY_DIR}/castle.bindings)
  wile_add_scripts(cpp_outline CHART outline ${game} SCRIPTS guard.script)
  wile_add_scripts(cpp_file CHART guard.wile ${game} SCRIPTS guard.script)
endif()

# Each of these must fail to compile, in these words.
set(number 0)
foreach(words "must be trivially copyable" "must be trivially copyable" "a guard returns bool"
              "by reference" "must be trivially copyable" "aligned to 16 bytes")
  math(EXPR number "${number} + 1")
  add_test(NAME cpp_mistake_${number}
           COMMAND ${CMAKE_CXX_COMPILER} -std=c++17 -fsyntax-only -DMISTAKE=${number} -DTESTS_DIR=""
                   -I${wilechart_SOURCE_DIR}/include ${WILE_CMOCKA_CFLAGS}
                   ${CMAKE_CURRENT_SOURCE_DIR}/bindings.cpp)
  set_tests_properties(cpp_mistake_${number} PROPERTIES PASS_REGULAR_EXPRESSION "error[^\n]*${words}"
                                                        LABELS tools)
endforeach()
