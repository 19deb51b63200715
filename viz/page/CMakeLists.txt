if(NOT WILE_JANSSON_FOUND)
  return()
endif()

file(GLOB page CONFIGURE_DEPENDS *.html *.css *.js)
add_custom_command(OUTPUT page_text.c
  COMMAND ${CMAKE_COMMAND} -DPAGE=${CMAKE_CURRENT_SOURCE_DIR}/page.html -DOUTPUT=page_text.c
          -P ${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake
  DEPENDS embed.cmake ${page}
  COMMENT "Embedding the replay page"
  VERBATIM)
add_library(wile_page STATIC EXCLUDE_FROM_ALL page.c page_json.c
            ${CMAKE_CURRENT_BINARY_DIR}/page_text.c)
wile_configure(wile_page)
target_link_libraries(wile_page PUBLIC wile_recording wile_diagrams PRIVATE PkgConfig::WILE_JANSSON)
target_include_directories(wile_page INTERFACE ${CMAKE_CURRENT_SOURCE_DIR}/..)
