add_executable(wile
  check.c
  command.c
  completion.c
  coverage.c
  diff.c
  export.c
  help.c
  io.c
  main.c
  manual.c
  paths.c
  picture.c
  replay.c
  run.c
)
add_executable(wile::cli ALIAS wile)
wile_configure(wile)
target_link_libraries(wile PRIVATE wile::scxml wile::viz wile_page wile_script wile_support)
