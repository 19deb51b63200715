target_sources(wile_wile PRIVATE
  brain.c
  checked_brain.c
  history.c
  microstep.c
  perform.c
  queue.c
  recovery.c
  run.c
  runaway.c
  scratch.c
  select.c
  start.c
  step.c
  timers.c)
