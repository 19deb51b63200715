/* The numbers that a program compiled against release 1.0 has built into it. */
#include <wile/scxml.h>
#include <wile/testing.h>
#include <wile/viz.h>
#include <wile/wile.h>

#define VALUE(name, value) _Static_assert((name) == (value), #name)
#define MEMBER(type, member, offset) _Static_assert(offsetof(type, member) == (offset), #member)
/* Only for structs that the caller allocates: the others may grow. */
#define SIZE(type, size) _Static_assert(sizeof(type) == (size), #type)

VALUE(WILE_OK, 0);
VALUE(WILE_DROPPED, 1);
VALUE(WILE_DEFERRED, 2);
VALUE(WILE_QUEUED, 3);
VALUE(WILE_ADAPTED, 4);
VALUE(WILE_ERROR_MISUSE, -1);
VALUE(WILE_ERROR_INVALID, -2);
VALUE(WILE_ERROR_MEMORY, -3);
VALUE(WILE_ERROR_IO, -4);
VALUE(WILE_ERROR_RUNAWAY, -5);
VALUE(WILE_ERROR_QUEUE_FULL, -6);
VALUE(WILE_TYPE_DOUBLE, 0);
VALUE(WILE_TYPE_FLOAT, 1);
VALUE(WILE_TYPE_BOOL, 2);
VALUE(WILE_TYPE_INT8, 3);
VALUE(WILE_TYPE_UINT8, 4);
VALUE(WILE_TYPE_INT16, 5);
VALUE(WILE_TYPE_UINT16, 6);
VALUE(WILE_TYPE_INT32, 7);
VALUE(WILE_TYPE_UINT32, 8);
VALUE(WILE_TYPE_INT64, 9);
VALUE(WILE_TYPE_UINT64, 10);
VALUE(WILE_EVENT_NONE, -1);
VALUE(WILE_EVENT_TICK, -2);
VALUE(WILE_EVENT_UNNAMED, -3);
VALUE(WILE_EVENT_RESERVED, 1073741824);
VALUE(WILE_NOTICE_START, 0);
VALUE(WILE_NOTICE_SEND, 1);
VALUE(WILE_NOTICE_TICK, 2);
VALUE(WILE_NOTICE_STOP, 3);
VALUE(WILE_NOTICE_LOAD, 4);
VALUE(WILE_NOTICE_RETURN, 5);
VALUE(WILE_NOTICE_OFFER, 6);
VALUE(WILE_NOTICE_DROPPED, 7);
VALUE(WILE_NOTICE_DEFERRED, 8);
VALUE(WILE_NOTICE_EXIT, 9);
VALUE(WILE_NOTICE_TRANSITION, 10);
VALUE(WILE_NOTICE_ENTER, 11);
VALUE(WILE_NOTICE_ACTION, 12);
VALUE(WILE_NOTICE_LOG, 13);
VALUE(WILE_ROW_END, 0);
VALUE(WILE_ROW_USE, 1);
VALUE(WILE_ROW_NAME, 2);
VALUE(WILE_ROW_AGENT, 3);
VALUE(WILE_ROW_FIELD, 4);
VALUE(WILE_ROW_VARIABLE, 5);
VALUE(WILE_ROW_EVENT, 6);
VALUE(WILE_ROW_PAYLOAD, 7);
VALUE(WILE_ROW_BIND_ACTION, 8);
VALUE(WILE_ROW_BIND_GUARD, 9);
VALUE(WILE_ROW_LIMIT, 10);
VALUE(WILE_ROW_STATE, 11);
VALUE(WILE_ROW_PARALLEL, 12);
VALUE(WILE_ROW_FINAL, 13);
VALUE(WILE_ROW_CHOICE, 14);
VALUE(WILE_ROW_HISTORY, 15);
VALUE(WILE_ROW_INITIAL, 16);
VALUE(WILE_ROW_ENTRY, 17);
VALUE(WILE_ROW_EXIT, 18);
VALUE(WILE_ROW_UPDATE, 19);
VALUE(WILE_ROW_PAUSE, 20);
VALUE(WILE_ROW_DEFER, 21);
VALUE(WILE_ROW_ALLOW, 22);
VALUE(WILE_ROW_TRANSITION, 23);
VALUE(WILE_ROW_TARGET, 24);
VALUE(WILE_ROW_ON, 25);
VALUE(WILE_ROW_ON_DONE, 26);
VALUE(WILE_ROW_ALWAYS, 27);
VALUE(WILE_ROW_WHEN, 28);
VALUE(WILE_ROW_IF, 29);
VALUE(WILE_ROW_PRIORITY, 30);
VALUE(WILE_ROW_LOCAL, 31);
VALUE(WILE_ROW_RESUME, 32);
VALUE(WILE_ROW_AFTER, 33);
VALUE(WILE_ROW_EVERY, 34);
VALUE(WILE_ROW_COOLDOWN, 35);
VALUE(WILE_ROW_HELD, 36);
VALUE(WILE_ROW_WEIGHT, 37);
VALUE(WILE_ROW_SCORE, 38);
VALUE(WILE_ROW_CALL, 39);
VALUE(WILE_ROW_RAISE, 40);
VALUE(WILE_ROW_SEND, 41);
VALUE(WILE_ROW_CANCEL, 42);
VALUE(WILE_ROW_ASSIGN, 43);
VALUE(WILE_ROW_LOG, 44);
VALUE(WILE_ROW_BRANCH, 45);
VALUE(WILE_ROW_ELSE, 46);
VALUE(WILE_ROW_UNSUPPORTED, 47);
VALUE(WILE_LIMIT_QUEUED, 0);
VALUE(WILE_LIMIT_DEFERRED, 1);
VALUE(WILE_LIMIT_DELAYED, 2);
VALUE(WILE_LIMIT_MICROSTEPS, 3);
VALUE(WILE_KIND_LEAF, 0);
VALUE(WILE_KIND_COMPOUND, 1);
VALUE(WILE_KIND_PARALLEL, 2);
VALUE(WILE_KIND_FINAL, 3);
VALUE(WILE_KIND_CHOICE, 4);
VALUE(WILE_KIND_HISTORY, 5);
VALUE(WILE_KIND_DEEP_HISTORY, 6);
VALUE(WILE_ACTION_CALL, 0);
VALUE(WILE_ACTION_RAISE, 1);
VALUE(WILE_ACTION_SEND, 2);
VALUE(WILE_ACTION_CANCEL, 3);
VALUE(WILE_ACTION_ASSIGN, 4);
VALUE(WILE_ACTION_LOG, 5);
VALUE(WILE_ACTION_IF, 6);
VALUE(WILE_ACTION_ELSE, 7);
VALUE(WILE_ACTION_END, 8);
VALUE(WILE_ACTION_UNSUPPORTED, 9);
VALUE(WILE_VIZ_DEFAULT, 0);
VALUE(WILE_VIZ_DOT, 1);
VALUE(WILE_VIZ_SVG, 2);
VALUE(WILE_VIZ_PNG, 3);
VALUE(WILE_VIZ_PDF, 4);
VALUE(WILE_VIZ_MERMAID, 5);
VALUE(WILE_VIZ_PLANTUML, 6);
VALUE(WILE_VIZ_UNMARKED, 0);
VALUE(WILE_VIZ_ACTIVE, 1);
VALUE(WILE_VIZ_COVERED, 2);
VALUE(WILE_VIZ_MISSED, 3);
VALUE(WILE_VIZ_ADDED, 4);
VALUE(WILE_VIZ_REMOVED, 5);
VALUE(WILE_VIZ_CHANGED, 6);
VALUE(WILE_WHY_FIRES, 0);
VALUE(WILE_WHY_GUARD_FALSE, 1);
VALUE(WILE_WHY_TOO_SOON, 2);
VALUE(WILE_WHY_COOLING, 3);
VALUE(WILE_WHY_NOT_HELD, 4);
VALUE(WILE_WHY_OUTRANKED, 5);
VALUE(WILE_WHY_DEFERRED, 6);
VALUE(WILE_WHY_OTHER_TRIGGER, 7);

#if UINTPTR_MAX == UINT64_MAX
MEMBER(wile_action_info, kind, 0);
MEMBER(wile_action_info, name, 8);
MEMBER(wile_action_info, expression, 16);
MEMBER(wile_action_info, has_argument, 24);
MEMBER(wile_action_info, argument, 32);
MEMBER(wile_action_info, event, 40);
MEMBER(wile_action_info, delay, 48);
MEMBER(wile_action_info, place, 56);

SIZE(wile_allocator, 24);
MEMBER(wile_allocator, allocate, 0);
MEMBER(wile_allocator, release, 8);
MEMBER(wile_allocator, user, 16);

MEMBER(wile_call, agent, 0);
MEMBER(wile_call, world, 8);
MEMBER(wile_call, dt, 16);
MEMBER(wile_call, payload, 24);
MEMBER(wile_call, argument, 32);
MEMBER(wile_call, env, 40);
MEMBER(wile_call, chart, 48);
MEMBER(wile_call, event, 56);

SIZE(wile_case, 40);
MEMBER(wile_case, given, 0);
MEMBER(wile_case, when, 8);
MEMBER(wile_case, then, 16);
MEMBER(wile_case, file, 24);
MEMBER(wile_case, line, 32);

MEMBER(wile_chart_info, name, 0);
MEMBER(wile_chart_info, brain_size, 8);
MEMBER(wile_chart_info, agent_size, 16);
MEMBER(wile_chart_info, state_count, 24);
MEMBER(wile_chart_info, transition_count, 28);
MEMBER(wile_chart_info, action_count, 32);
MEMBER(wile_chart_info, event_count, 36);
MEMBER(wile_chart_info, variable_count, 40);
MEMBER(wile_chart_info, predicate_count, 44);
MEMBER(wile_chart_info, max_leaves, 48);
MEMBER(wile_chart_info, limits, 52);
MEMBER(wile_chart_info, runnable, 84);

SIZE(wile_check_options, 72);
MEMBER(wile_check_options, on_diagnostic, 0);
MEMBER(wile_check_options, user, 8);
MEMBER(wile_check_options, allocator, 16);

MEMBER(wile_diagnostic, is_error, 0);
MEMBER(wile_diagnostic, file, 8);
MEMBER(wile_diagnostic, line, 16);
MEMBER(wile_diagnostic, text, 24);
MEMBER(wile_diagnostic, rule, 32);

SIZE(wile_env, 2144);
MEMBER(wile_env, world, 0);
MEMBER(wile_env, find_brain, 8);
MEMBER(wile_env, on_error, 16);
MEMBER(wile_env, user, 24);
MEMBER(wile_env, stubs, 32);
MEMBER(wile_env, error, 88);

MEMBER(wile_event_info, name, 0);
MEMBER(wile_event_info, id, 8);
MEMBER(wile_event_info, prefix, 12);
MEMBER(wile_event_info, completes, 16);
MEMBER(wile_event_info, payload_size, 24);
MEMBER(wile_event_info, members, 32);
MEMBER(wile_event_info, member_count, 40);

SIZE(wile_list, 16);
MEMBER(wile_list, items, 0);
MEMBER(wile_list, count, 8);

MEMBER(wile_notice, kind, 0);
MEMBER(wile_notice, index, 4);
MEMBER(wile_notice, name, 8);
MEMBER(wile_notice, text, 16);
MEMBER(wile_notice, call, 24);

SIZE(wile_observer, 24);
MEMBER(wile_observer, notify, 0);
MEMBER(wile_observer, user, 8);

SIZE(wile_options, 80);
MEMBER(wile_options, allocator, 0);
MEMBER(wile_options, on_diagnostic, 24);
MEMBER(wile_options, user, 32);
MEMBER(wile_options, allow_unbound, 40);
MEMBER(wile_options, allow_unsupported, 41);
MEMBER(wile_options, min_capacity, 44);

SIZE(wile_paths_options, 88);
MEMBER(wile_paths_options, on_script, 0);
MEMBER(wile_paths_options, on_missed, 8);
MEMBER(wile_paths_options, user, 16);
MEMBER(wile_paths_options, max_steps, 24);
MEMBER(wile_paths_options, allocator, 32);

SIZE(wile_paths_summary, 48);
MEMBER(wile_paths_summary, scripts, 0);
MEMBER(wile_paths_summary, missed, 4);
MEMBER(wile_paths_summary, steps, 8);
MEMBER(wile_paths_summary, bounded, 12);

SIZE(wile_payload_info, 24);
MEMBER(wile_payload_info, name, 0);
MEMBER(wile_payload_info, type, 8);
MEMBER(wile_payload_info, offset, 16);

SIZE(wile_place, 16);
MEMBER(wile_place, file, 0);
MEMBER(wile_place, line, 8);

SIZE(wile_question, 56);
MEMBER(wile_question, event, 0);
MEMBER(wile_question, payload, 8);
MEMBER(wile_question, size, 16);
MEMBER(wile_question, dt, 24);
MEMBER(wile_question, raised, 32);

SIZE(wile_recorder_options, 88);
MEMBER(wile_recorder_options, write, 0);
MEMBER(wile_recorder_options, user, 8);
MEMBER(wile_recorder_options, ring_size, 16);
MEMBER(wile_recorder_options, max_agents, 24);
MEMBER(wile_recorder_options, allocator, 32);

SIZE(wile_report, 2052);
MEMBER(wile_report, status, 0);
MEMBER(wile_report, text, 4);

SIZE(wile_row, 96);
MEMBER(wile_row, kind, 0);
MEMBER(wile_row, line, 4);
MEMBER(wile_row, file, 8);
MEMBER(wile_row, text, 16);
MEMBER(wile_row, detail, 24);
MEMBER(wile_row, a, 32);
MEMBER(wile_row, b, 40);
MEMBER(wile_row, c, 48);
MEMBER(wile_row, number, 56);
MEMBER(wile_row, action, 64);
MEMBER(wile_row, batch, 72);
MEMBER(wile_row, guard, 80);
MEMBER(wile_row, part, 88);

SIZE(wile_scxml_write_options, 56);
MEMBER(wile_scxml_write_options, allocator, 0);

SIZE(wile_span, 8);
MEMBER(wile_span, first, 0);
MEMBER(wile_span, count, 4);

SIZE(wile_start_options, 176);
MEMBER(wile_start_options, seed, 0);
MEMBER(wile_start_options, states, 8);
MEMBER(wile_start_options, skip_actions, 136);

MEMBER(wile_state_info, name, 0);
MEMBER(wile_state_info, label, 8);
MEMBER(wile_state_info, alias, 16);
MEMBER(wile_state_info, kind, 24);
MEMBER(wile_state_info, parent, 28);
MEMBER(wile_state_info, depth, 32);
MEMBER(wile_state_info, end, 36);
MEMBER(wile_state_info, transitions, 40);
MEMBER(wile_state_info, entry, 48);
MEMBER(wile_state_info, update, 56);
MEMBER(wile_state_info, exit, 64);
MEMBER(wile_state_info, initial_actions, 72);
MEMBER(wile_state_info, unsupported, 80);
MEMBER(wile_state_info, initial, 88);
MEMBER(wile_state_info, deferred, 104);
MEMBER(wile_state_info, defers_all, 120);
MEMBER(wile_state_info, pause, 128);
MEMBER(wile_state_info, allow, 136);
MEMBER(wile_state_info, place, 144);

SIZE(wile_stubs, 40);
MEMBER(wile_stubs, answer, 0);
MEMBER(wile_stubs, user, 8);
MEMBER(wile_stubs, mute_actions, 16);

SIZE(wile_test, 34984);
MEMBER(wile_test, env, 0);
MEMBER(wile_test, chart, 2144);
MEMBER(wile_test, agent, 2152);
MEMBER(wile_test, frame, 2160);
MEMBER(wile_test, seed, 2168);
MEMBER(wile_test, before_tick, 2176);

MEMBER(wile_transition_info, label, 0);
MEMBER(wile_transition_info, source, 8);
MEMBER(wile_transition_info, targets, 16);
MEMBER(wile_transition_info, events, 32);
MEMBER(wile_transition_info, polled, 48);
MEMBER(wile_transition_info, wildcard, 49);
MEMBER(wile_transition_info, eventless, 50);
MEMBER(wile_transition_info, local, 51);
MEMBER(wile_transition_info, priority, 52);
MEMBER(wile_transition_info, guard, 56);
MEMBER(wile_transition_info, weight, 64);
MEMBER(wile_transition_info, score, 72);
MEMBER(wile_transition_info, after_computed, 80);
MEMBER(wile_transition_info, after, 88);
MEMBER(wile_transition_info, after_longest, 96);
MEMBER(wile_transition_info, every, 104);
MEMBER(wile_transition_info, cooldown, 112);
MEMBER(wile_transition_info, held, 120);
MEMBER(wile_transition_info, actions, 128);
MEMBER(wile_transition_info, allow, 136);
MEMBER(wile_transition_info, place, 144);

MEMBER(wile_variable_info, name, 0);
MEMBER(wile_variable_info, type, 8);
MEMBER(wile_variable_info, is_field, 12);
MEMBER(wile_variable_info, first, 16);
MEMBER(wile_variable_info, place, 24);

MEMBER(wile_verdict, reason, 0);
MEMBER(wile_verdict, transition, 4);
MEMBER(wile_verdict, state, 8);
MEMBER(wile_verdict, rival, 12);
MEMBER(wile_verdict, remaining, 16);
MEMBER(wile_verdict, subject, 24);
MEMBER(wile_verdict, text, 32);

SIZE(wile_viz_mark, 16);
MEMBER(wile_viz_mark, style, 0);
MEMBER(wile_viz_mark, note, 8);

SIZE(wile_viz_options, 136);
MEMBER(wile_viz_options, focus, 0);
MEMBER(wile_viz_options, depth, 8);
MEMBER(wile_viz_options, format, 12);
MEMBER(wile_viz_options, left_to_right, 16);
MEMBER(wile_viz_options, dark, 17);
MEMBER(wile_viz_options, legend, 18);
MEMBER(wile_viz_options, hide_actions, 19);
MEMBER(wile_viz_options, plain, 20);
MEMBER(wile_viz_options, active, 24);
MEMBER(wile_viz_options, state_marks, 40);
MEMBER(wile_viz_options, transition_marks, 48);
MEMBER(wile_viz_options, before, 56);
MEMBER(wile_viz_options, on_diagnostic, 64);
MEMBER(wile_viz_options, user, 72);
MEMBER(wile_viz_options, allocator, 80);
#endif
