# The reader of recordings needs only the core.
add_library(wile_recording STATIC EXCLUDE_FROM_ALL cursor.c recording.c)
wile_configure(wile_recording)
target_include_directories(wile_recording INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(wile_recording PUBLIC wile_support)

if(TARGET wile::viz)
  set(page page.html page.css model.js step.js words.js diagram.js timeline.js panel.js player.js)
  add_custom_command(OUTPUT page_text.c
    COMMAND ${CMAKE_COMMAND} -DPAGE=${CMAKE_CURRENT_SOURCE_DIR}/page.html -DOUTPUT=page_text.c
            -P ${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake
    DEPENDS embed.cmake ${page}
    COMMENT "Embedding the replay page"
    VERBATIM)
  add_library(wile_page STATIC EXCLUDE_FROM_ALL page.c ${CMAKE_CURRENT_BINARY_DIR}/page_text.c)
  wile_configure(wile_page)
  target_link_libraries(wile_page PUBLIC wile_recording wile::viz)
endif()
