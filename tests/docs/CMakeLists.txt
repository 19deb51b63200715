# Each page is a test, named after its file: docs_README, docs_tutorial.
if(Python3_FOUND)
  add_test(NAME docs_checker COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/test_checker.py)
endif()
if(Python3_FOUND AND TARGET wile::cli AND WILE_BUILD_EXAMPLES)
  file(GLOB pages CONFIGURE_DEPENDS ${wilechart_SOURCE_DIR}/*.md ${wilechart_SOURCE_DIR}/docs/*.md)
  foreach(page IN LISTS pages)
    cmake_path(GET page STEM name)
    add_test(NAME docs_${name}
             COMMAND Python3::Interpreter ${wilechart_SOURCE_DIR}/tools/check_docs.py
                     --bin $<TARGET_FILE_DIR:wile::cli> ${page})
    set_tests_properties(docs_${name} PROPERTIES LABELS docs)
  endforeach()
endif()

# Programs that exist for their excerpts.
if(TARGET wile::scxml)
  add_executable(docs_load_sentry load_sentry.c)
  wile_configure(docs_load_sentry)
  target_link_libraries(docs_load_sentry PRIVATE wile::scxml)
  add_test(NAME docs_load_sentry COMMAND docs_load_sentry ${CMAKE_CURRENT_SOURCE_DIR}/sentry.scxml)
endif()
add_subdirectory(recipes)
add_subdirectory(testing)
add_subdirectory(tutorial)
