target_sources(wile_wile PRIVATE
  actions.c
  bindings.c
  brain_layout.c
  builder.c
  compile.c
  draft.c
  events.c
  expressions.c
  labels.c
  names.c
  states.c
  transitions.c
  tree.c
  view.c)
