# A shared core hides the solver, so its test compiles a copy.
set(expr evaluate.c narrow.c parse.c range.c solve.c)
list(TRANSFORM expr PREPEND ${wilechart_SOURCE_DIR}/lib/expr/)
wile_test(analysis_solver solver.c ${expr} LINK random_chart)

wile_test(analysis_lint lint.c support.c)
wile_test(analysis_composed_lint composed_lint.c support.c)
wile_test(analysis_coverage coverage.c support.c)
wile_test(analysis_random_lint random_lint.c support.c LINK random_chart)
if(TARGET wile_script)
  wile_test(analysis_paths paths.c support.c LINK random_chart wile_script wile::scxml)
  set_tests_properties(analysis_paths PROPERTIES COST 10)
endif()

# The enemies share names of functions, so each gets a program of its own.
function(plant_faults_in example outline game)
  set(folder ${wilechart_SOURCE_DIR}/examples/${example})
  wile_test(analysis_faults_in_${example} planted_faults.c support.c ${folder}/chart.c ${folder}/${game})
  target_compile_definitions(test_analysis_faults_in_${example} PRIVATE ENEMY=${outline})
endfunction()
plant_faults_in(knight knight_chart knight.c)
plant_faults_in(worker worker_chart worker.c)
plant_faults_in(squad guard_chart level.c)
