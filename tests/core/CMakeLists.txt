add_library(core_harness STATIC harness.c)
wile_configure(core_harness)
target_link_libraries(core_harness PUBLIC wile::wile PkgConfig::WILE_CMOCKA)

foreach(topic base brawl builder crowds events expressions hierarchy lifecycle memory priority reloading saving
              timing validation variety why)
  wile_test(core_${topic} ${topic}.c LINK core_harness random_chart)
endforeach()

foreach(topic hitches posts queues regions reloading_stays unwinding)
  wile_test(core_${topic} ${topic}.c LINK core_harness)
endforeach()

foreach(topic arguments exact_time outcomes parts stays)
  wile_test(core_${topic} ${topic}.c LINK core_harness)
  add_test(NAME core_${topic}_tuned COMMAND test_core_${topic} tuned)
endforeach()

# Again with no observer, as a game runs: see harness.h.
foreach(topic builder crowds events expressions hierarchy hitches lifecycle posts priority queues saving
              timing unwinding variety)
  add_test(NAME core_${topic}_tuned COMMAND test_core_${topic} tuned)
endforeach()

# A locale with a decimal comma, made here since few machines have one installed.
find_program(WILE_LOCALEDEF localedef)
if(WILE_LOCALEDEF AND NOT CMAKE_CROSSCOMPILING)
  file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/locales)
  execute_process(
    COMMAND ${WILE_LOCALEDEF} -c -f ${CMAKE_CURRENT_SOURCE_DIR}/comma.charmap
            -i ${CMAKE_CURRENT_SOURCE_DIR}/comma.locale ${CMAKE_CURRENT_BINARY_DIR}/locales/comma
    OUTPUT_QUIET ERROR_QUIET)
  set_tests_properties(core_expressions core_expressions_tuned PROPERTIES
    ENVIRONMENT LOCPATH=${CMAKE_CURRENT_BINARY_DIR}/locales)
endif()

# One source in each language. The mistakes must fail without the help of -Werror, and mistake 0,
# which is none, shows that the command itself is sound.
function(check_macros name source compiler standard)
  add_executable(test_${name} ${source})
  wile_configure(test_${name})
  set_target_properties(test_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR} ${ARGN})
  target_link_libraries(test_${name} PRIVATE wile::wile)
  add_test(NAME ${name} COMMAND test_${name})
  if(MSVC OR CMAKE_CROSSCOMPILING)
    return()
  endif()
  set(mistake 0)
  foreach(rule compiles refuses_a_guard_as_action refuses_an_action_as_guard refuses_a_struct_as_field
               refuses_a_name_as_event_id refuses_a_function_as_expression refuses_seconds_as_dt)
    add_test(NAME ${name}_${rule} COMMAND ${compiler} -std=${standard} -fsyntax-only -DMISTAKE=${mistake}
                                          -I${wilechart_SOURCE_DIR}/include ${source})
    if(mistake)
      set_tests_properties(${name}_${rule} PROPERTIES WILL_FAIL ON)
    endif()
    math(EXPR mistake "${mistake} + 1")
  endforeach()
endfunction()

check_macros(outline_c11 ${CMAKE_CURRENT_SOURCE_DIR}/every_macro.c ${CMAKE_C_COMPILER} c11)
include(CheckLanguage)
check_language(CXX)
if(CMAKE_CXX_COMPILER)
  enable_language(CXX)
  configure_file(every_macro.c every_macro.cpp COPYONLY)
  foreach(year 17 20)
    check_macros(outline_cxx${year} ${CMAKE_CURRENT_BINARY_DIR}/every_macro.cpp ${CMAKE_CXX_COMPILER}
                 c++${year} CXX_STANDARD ${year} CXX_EXTENSIONS OFF)
  endforeach()
  wile_test(core_exceptions exceptions.cpp LINK wile::wile)
  set_target_properties(test_core_exceptions PROPERTIES CXX_STANDARD 17)
  # Sanitizer and coverage builds often set only the C flags, which the link needs too.
  set(CMAKE_CXX_FLAGS "${CMAKE_CXX_FLAGS} ${CMAKE_C_FLAGS}")
endif()
