target_sources(wile_wile PRIVATE
  actions.c
  bindings.c
  brain_layout.c
  builder.c
  context.c
  draft.c
  events.c
  expressions.c
  labels.c
  names.c
  placement.c
  states.c
  tables.c
  transitions.c
  tree.c
  validate.c
  view.c)
