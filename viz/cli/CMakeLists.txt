add_executable(wile
  command.c
  help.c
  io.c
  main.c
)
wile_configure(wile)
target_link_libraries(wile PRIVATE wile::scxml wile_support PkgConfig::WILE_JANSSON)
