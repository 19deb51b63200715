add_executable(wile-bench main.c workloads.c driver.c
  w1_switch.c w2_switch.c w3_switch.c w4_features.c w4_switch.c)
wile_configure(wile-bench)
target_link_libraries(wile-bench PRIVATE wile::wile)

# Each compiled chart includes the source of its outline, so that the callbacks can be inlined.
if(CMAKE_CROSSCOMPILING)
  target_sources(wile-bench PRIVATE w1_chart.c w2_chart.c w3_chart.c w4_chart.c)
else()
  foreach(chart w1 w2a w3 w4)
    string(SUBSTRING ${chart} 0 2 workload)
    wile_compile_chart(wile-bench NAME ${chart}_ai CHART ${chart} SOURCES ${workload}_chart.c
                       INCLUDE ${workload}_chart.h ${workload}_chart.c)
  endforeach()
  target_sources(wile-bench PRIVATE compiled.c)
  target_compile_definitions(wile-bench PRIVATE BENCH_COMPILED)
endif()

# Boost.MSM is slow to compile, and worth timing only in an optimised build.
include(CheckLanguage)
check_language(CXX)
find_path(WILE_BOOST_MSM_DIR boost/msm/back/state_machine.hpp)
if(CMAKE_CXX_COMPILER AND WILE_BOOST_MSM_DIR AND NOT WILE_SANITIZE AND NOT WILE_COVERAGE)
  enable_language(CXX)
  target_sources(wile-bench PRIVATE w1_msm.cpp w2_msm.cpp)
  set_source_files_properties(w1_msm.cpp w2_msm.cpp PROPERTIES COMPILE_OPTIONS -g0)
  set_target_properties(wile-bench PROPERTIES CXX_STANDARD 17)
  target_include_directories(wile-bench SYSTEM PRIVATE ${WILE_BOOST_MSM_DIR})
  target_compile_definitions(wile-bench PRIVATE BENCH_MSM)
endif()

if(WILE_BUILD_TESTS)
  add_test(NAME bench_checksums COMMAND wile-bench --once w1-96 w1-1000 w2a w2b w4-1000)
endif()
