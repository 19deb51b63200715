add_executable(wile
  command.c
  completion.c
  help.c
  io.c
  main.c
  manual.c
  run.c
)
add_executable(wile::cli ALIAS wile)
wile_configure(wile)
target_link_libraries(wile PRIVATE wile::scxml wile_script wile_support)
