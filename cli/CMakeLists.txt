# What the command needs beyond ISO C, apart from it so that tests can link it.
set(system $<IF:$<PLATFORM_ID:Windows>,windows,posix>)
add_library(wile_system STATIC system/serving_${system}.c system/system_${system}.c)
wile_configure(wile_system)
target_include_directories(wile_system INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(wile_system PUBLIC wile_support)
if(WIN32)
  target_link_libraries(wile_system PRIVATE bcrypt shell32 ws2_32)
else()
  target_link_libraries(wile_system PRIVATE Threads::Threads)
endif()

add_executable(wile
  bindings_file.c
  build_files.c
  check_command.c
  command.c
  compile_command.c
  completion_command.c
  coverage_command.c
  diff_command.c
  export_command.c
  format_command.c
  help.c
  io.c
  main.c
  manual_command.c
  paths_command.c
  picture.c
  replay_command.c
  run_command.c
  script_folder.c
  user_files.c)
add_executable(wile::cli ALIAS wile)
wile_configure(wile)
target_link_libraries(wile PRIVATE wile::scxml wile::text wile_diagrams wile_page wile_script
                      wile_support wile_system PkgConfig::WILE_JANSSON)
if(NOT TARGET wile::viz)
  # For wile_add_diagram, here and where the command is installed.
  set_target_properties(wile PROPERTIES WILE_LACKS_GRAPHVIZ TRUE EXPORT_PROPERTIES WILE_LACKS_GRAPHVIZ)
  target_compile_definitions(wile PRIVATE WILE_LACKS_GRAPHVIZ)
endif()
if(WIN32)
  # As much stack as Linux gives, for deeply nested charts.
  target_link_options(wile PRIVATE $<IF:$<BOOL:${MSVC}>,/STACK:8388608,LINKER:--stack=8388608>)
endif()
