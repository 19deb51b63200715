wile_test(testing_steps steps.c ogre.c LINK wile::testing)
wile_test(testing_messages messages.c ogre.c LINK wile::testing)
wile_test(testing_values kit_values.c LINK wile::testing)
wile_test(testing_properties property_rules.c LINK wile::testing)
wile_test(testing_abandoned abandoned.c LINK wile::testing)

if(NOT Python3_FOUND OR CMAKE_CROSSCOMPILING)
  return()
endif()

include(CheckLanguage)
check_language(CXX)
set(languages c)
if(CMAKE_CXX_COMPILER)
  enable_language(CXX)
  list(APPEND languages cpp)
endif()
foreach(language IN LISTS languages)
  set(program failing_${language})
  add_executable(${program} failing.${language} ogre.c)
  wile_configure(${program})
  set_target_properties(${program} PROPERTIES
    CXX_STANDARD 17 RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  target_link_libraries(${program} PRIVATE wile::testing PkgConfig::WILE_CMOCKA)
  add_test(NAME testing_reports_${language}
           COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/test_reports.py $<TARGET_FILE:${program}>)
endforeach()

if(TARGET wile::cli)
  add_test(NAME testing_scripts
           COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/test_scripts.py
                   ${CMAKE_COMMAND} ${CMAKE_CTEST_COMMAND} $<TARGET_FILE:wile::cli>)
endif()
