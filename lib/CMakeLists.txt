set(base base/map.c base/memory.c base/number.c base/report.c base/text.c)

wile_library(wile
  ${base} base/stdio.c base/time.c base/version.c
  expr/evaluate.c expr/narrow.c expr/parse.c expr/range.c expr/solve.c
  inspect/coverage.c inspect/lint.c inspect/lint_loops.c inspect/lint_reach.c inspect/lint_shadow.c
  inspect/lint_survey.c inspect/lint_trial.c inspect/paths.c inspect/paths_explore.c
  inspect/paths_novelty.c inspect/paths_script.c inspect/paths_symbols.c inspect/sandbox.c
  chart/actions.c chart/bindings.c chart/builder.c chart/compile.c chart/draft.c chart/events.c
  chart/guards.c chart/labels.c chart/layout.c chart/names.c chart/states.c chart/transitions.c
  chart/tree.c chart/view.c
  inspect/record.c inspect/record_write.c inspect/tape.c
  machine/actions.c machine/box.c machine/brain.c machine/create.c machine/crowd.c machine/entry.c
  machine/history.c machine/machine.c machine/microstep.c machine/plan.c machine/query.c
  machine/queue.c machine/run.c machine/runaway.c machine/select.c machine/start.c machine/step.c
  machine/timers.c machine/tuned.c
  machine/checks.c machine/group.c machine/route.c machine/load.c machine/save.c machine/saved.c
  inspect/why.c inspect/why_text.c)
set_target_properties(wile_wile PROPERTIES OUTPUT_NAME wile)
if(NOT MSVC)
  target_link_libraries(wile_wile PRIVATE m)
endif()

# Private helpers for the other libraries and the command. A shared core hides its own copy of base/.
if(NOT CMAKE_SYSTEM_NAME STREQUAL "Generic")
  add_library(wile_support STATIC host/file.c host/value.c)
  wile_configure(wile_support)
  set_target_properties(wile_support PROPERTIES
    EXPORT_NAME support_ C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON)
  target_link_libraries(wile_support PUBLIC wile::wile $<$<NOT:$<BOOL:${MSVC}>>:m>)
  if(BUILD_SHARED_LIBS)
    target_sources(wile_support PRIVATE ${base})
  endif()
  add_subdirectory(scxml)
  add_subdirectory(testing)
endif()
