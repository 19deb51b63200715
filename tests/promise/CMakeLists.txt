# Release 1.0's use of its whole API. Later releases leave these sources as they are, and put what
# they add in new ones.
if(TARGET wile::scxml AND TARGET wile::viz)
  wile_test(promise_1_0 main.c squad.c abi.c charts.c rows.c running.c tools.c kit.c
            LINK wile::scxml wile::viz wile::testing)
  set_tests_properties(promise_1_0 PROPERTIES ENVIRONMENT
    LSAN_OPTIONS=suppressions=${wilechart_SOURCE_DIR}/tests/viz/leaks.supp:print_suppressions=0)
  wile_test(promise_placed placed.c abi_viz.c LINK wile::viz)
  set_tests_properties(promise_placed PROPERTIES ENVIRONMENT
    LSAN_OPTIONS=suppressions=${wilechart_SOURCE_DIR}/tests/viz/leaks.supp:print_suppressions=0)
endif()
wile_test(promise_brain_capacity brain_capacity.c abi_brain_capacity.c LINK wile::wile)
wile_test(promise_composing composing.c abi_composing.c LINK wile::testing)
wile_test(promise_odds odds.c abi_why.c LINK wile::testing)
wile_test(promise_properties properties.c abi_properties.c abi_judge.c LINK wile::testing)
wile_test(promise_searching searching.c abi_searching.c LINK wile::testing)
wile_test(promise_watches watches.c abi_watch.c LINK wile::testing)
wile_test(promise_attaching attaching.c abi_live.c LINK wile::live)
wile_test(promise_posts posts.c abi_running.c LINK wile::testing)
wile_test(promise_text_files text_files.c abi_text_files.c LINK wile::text wile::testing)
wile_test(promise_compiling compiling.c LINK wile::wile)
wile_compile_chart(test_promise_compiling NAME whole CHART ringer_chart SOURCES compiling_chart.c
                   INCLUDE compiling.h compiling_chart.c)
wile_compile_chart(test_promise_compiling NAME loose CHART ringer_chart SOURCES compiling_chart.c CODE_ONLY)
if(Python3_FOUND)
  add_test(NAME public_names COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/test_names.py)
endif()
