target_sources(wile_wile PRIVATE
  coverage/coverage.c
  lint/check.c
  lint/loop_trial.c
  lint/loops.c
  lint/reach.c
  lint/shadow.c
  lint/survey.c
  paths/explore.c
  paths/novelty.c
  paths/paths.c
  paths/script_writer.c
  paths/symbols.c
  sandbox.c
  why/odds.c
  why/rehearsal.c
  why/why.c
  why/why_text.c)
