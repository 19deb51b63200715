target_sources(wile_wile PRIVATE
  record_notices.c
  record_verdicts.c
  record_write.c
  recorder.c
  tape.c)

# Only tools read recordings, so the reader stays out of the core.
if(NOT CMAKE_SYSTEM_NAME STREQUAL "Generic")
  add_library(wile_recording STATIC EXCLUDE_FROM_ALL cursor.c record_reader.c)
  wile_configure(wile_recording)
  target_link_libraries(wile_recording PUBLIC wile_support)
endif()
