target_sources(wile_wile PRIVATE
  brain.c
  history.c
  microstep.c
  perform.c
  queue.c
  run.c
  runaway.c
  select.c
  start.c
  step.c
  timers.c)
