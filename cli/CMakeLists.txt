add_executable(wile
  bindings_file.c
  check_command.c
  command.c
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
target_link_libraries(wile PRIVATE wile::scxml wile::text wile::viz wile_page wile_script wile_support
                      PkgConfig::WILE_JANSSON)
