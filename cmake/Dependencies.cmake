# Everything beyond the core is optional: a missing package leaves out what needs it.
find_package(PkgConfig QUIET)
find_package(EXPAT QUIET)
find_package(Threads QUIET)
if(PKG_CONFIG_FOUND)
  pkg_check_modules(WILE_GRAPHVIZ QUIET IMPORTED_TARGET libcgraph libgvc)
  pkg_check_modules(WILE_JANSSON QUIET IMPORTED_TARGET jansson)
  pkg_check_modules(WILE_CMOCKA QUIET IMPORTED_TARGET cmocka)
endif()
