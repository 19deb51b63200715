set(base base/map.c base/memory.c base/number.c base/report.c base/text.c chart/comma_list.c
         expr/token.c)

wile_library(wile)
foreach(folder base expr chart engine tuned api compile snapshot analysis record)
  add_subdirectory(${folder})
endforeach()
set_target_properties(wile_wile PROPERTIES OUTPUT_NAME wile)
if(NOT MSVC)
  target_link_libraries(wile_wile PRIVATE m)
endif()

# Private helpers for the other libraries and the command. A shared core hides its own copy of base/.
if(NOT CMAKE_SYSTEM_NAME STREQUAL "Generic")
  add_library(wile_support STATIC host/file.c host/value.c
              host/replace_$<IF:$<PLATFORM_ID:Windows>,windows,posix>.c)
  wile_configure(wile_support)
  set_target_properties(wile_support PROPERTIES
    EXPORT_NAME support_ C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON)
  target_link_libraries(wile_support PUBLIC wile::wile $<$<NOT:$<BOOL:${MSVC}>>:m>)
  if(BUILD_SHARED_LIBS)
    target_sources(wile_support PRIVATE ${base})
  endif()
  add_subdirectory(formats/scxml)
  add_subdirectory(formats/text)
  add_subdirectory(live)
  add_subdirectory(script)
  add_subdirectory(testing)
endif()
