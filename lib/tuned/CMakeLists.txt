target_sources(wile_wile PRIVATE
  crowd.c
  decision.c
  follow.c
  group.c
  plan.c
  range_test.c
  route.c)
