target_sources(wile_wile PRIVATE
  attention.c
  crowd.c
  decision.c
  follow.c
  group.c
  plan.c
  planned_tick.c
  range_test.c
  route.c
  runners.c)
