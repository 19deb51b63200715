# `cpack` in the build folder makes a tarball, and a .deb where dpkg's tools are installed.
set(CPACK_GENERATOR TGZ)
find_program(WILE_DPKG_SHLIBDEPS dpkg-shlibdeps)
mark_as_advanced(WILE_DPKG_SHLIBDEPS)
if(WILE_DPKG_SHLIBDEPS AND NOT CMAKE_CROSSCOMPILING)
  list(APPEND CPACK_GENERATOR DEB)
endif()

set(CPACK_PACKAGE_VENDOR "Wilechart")
set(CPACK_PACKAGE_CONTACT "The Wilechart authors")
set(CPACK_PACKAGE_DESCRIPTION
    "C libraries that run hierarchical state machines, and the wile command, which
draws, simulates and checks them.")
set(CPACK_PACKAGE_FILE_NAME
    wilechart-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_SOURCE_IGNORE_FILES "/\\.git/" "/build[^/]*/" "/node_modules/" "/__pycache__/")

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS
    "fonts-liberation, libcmocka-dev, libexpat1-dev, libfontconfig-dev, libgraphviz-dev, pkg-config")

include(CPack)
