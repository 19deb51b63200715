# test_routes.py needs a static and a shared build, so `.ci/run install` runs it.
if(Python3_FOUND AND UNIX)
  add_test(NAME install_packages COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/test_packages.py)
endif()
