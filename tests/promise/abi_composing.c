/* The numbers that a program which composes charts has built into it. */
#include <wile/wile.h>

#define VALUE(name, value) _Static_assert((name) == (value), #name)
#define MEMBER(type, member, offset) _Static_assert(offsetof(type, member) == (offset), #member)

VALUE(WILE_MAX_ARGUMENTS, 8);
VALUE(WILE_NOTICE_DEADLINE, 14);
VALUE(WILE_ROW_EXACT_TIME, 48);
VALUE(WILE_ROW_CONSTANT, 49);
VALUE(WILE_ROW_ENUM, 50);
VALUE(WILE_ROW_ENUM_OF, 51);
VALUE(WILE_ROW_WORLD_FIELD, 52);
VALUE(WILE_ROW_GETTER, 53);
VALUE(WILE_ROW_TAKES, 54);
VALUE(WILE_ROW_NEEDS, 55);
VALUE(WILE_ROW_PART, 56);
VALUE(WILE_ROW_MOUNT, 57);
VALUE(WILE_ROW_PRIVATE_EVENT, 58);
VALUE(WILE_ROW_SEQUENCE, 59);
VALUE(WILE_ROW_STATE_VARIABLE, 60);
VALUE(WILE_ROW_FREEZE, 61);
VALUE(WILE_ROW_NO_REPEAT, 62);
VALUE(WILE_ROW_FINISH, 63);
VALUE(WILE_ROW_DELAY, 64);
VALUE(WILE_ROW_EXTEND, 67);
VALUE(WILE_ROW_EXTENDS, 65);
VALUE(WILE_ROW_REPLACE, 66);
VALUE(WILE_ROW_REMOVE, 68);
VALUE(WILE_ACTION_FINISH, 10);
VALUE(WILE_WHY_FROZEN, 10);
VALUE(WILE_WHY_SPENT, 11);
VALUE(WILE_WHY_REPEATS, 12);

#if UINTPTR_MAX == UINT64_MAX
MEMBER(wile_action_info, arguments, 72);
MEMBER(wile_action_info, delay_text, 80);
MEMBER(wile_action_info, state, 88);
MEMBER(wile_argument, number, 0);
MEMBER(wile_argument, string, 8);
MEMBER(wile_call, callee, 64);
MEMBER(wile_callee, name, 0);
MEMBER(wile_callee, context, 8);
MEMBER(wile_callee, arguments, 16);
MEMBER(wile_callee, argument_count, 24);
MEMBER(wile_chart_info, exact_time, 85);
MEMBER(wile_chart_info, constant_count, 88);
MEMBER(wile_chart_info, mount_count, 92);
MEMBER(wile_constant_info, name, 0);
MEMBER(wile_constant_info, expression, 8);
MEMBER(wile_constant_info, value, 16);
MEMBER(wile_constant_info, enumeration, 32);
MEMBER(wile_constant_info, place, 40);
MEMBER(wile_diagnostic, word, 40);
MEMBER(wile_event_info, outcome, 48);
MEMBER(wile_mount_info, part, 0);
MEMBER(wile_mount_info, parameters, 8);
MEMBER(wile_mount_info, arguments, 16);
MEMBER(wile_mount_info, state, 24);
MEMBER(wile_mount_info, outer, 28);
MEMBER(wile_mount_info, place, 32);
MEMBER(wile_state_info, mount, 160);
MEMBER(wile_state_info, is_sequence, 164);
MEMBER(wile_state_info, no_repeat, 165);
MEMBER(wile_state_info, is_task, 166);
MEMBER(wile_state_info, freeze, 168);
MEMBER(wile_state_info, completion, 176);
MEMBER(wile_state_info, outcomes, 180);
MEMBER(wile_transition_info, mount, 160);
MEMBER(wile_transition_info, implied, 164);
MEMBER(wile_transition_info, resumes, 165);
MEMBER(wile_transition_info, at_deadline, 166);
MEMBER(wile_transition_info, after_text, 168);
MEMBER(wile_transition_info, after_longest_text, 176);
MEMBER(wile_transition_info, every_text, 184);
MEMBER(wile_transition_info, cooldown_text, 192);
MEMBER(wile_transition_info, held_text, 200);
MEMBER(wile_variable_info, state, 40);
MEMBER(wile_variable_info, own_name, 48);
MEMBER(wile_variable_info, enumeration, 56);
MEMBER(wile_variable_info, is_read_only, 64);
#endif
