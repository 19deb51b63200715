/* Declaring a chart in C or C++. Each macro expands to rows of one constant array, so an outline
 * takes no trailing comma and no #if. Inside a function, its values may be computed at run time. */
#ifndef WILE_OUTLINE_H
#define WILE_OUTLINE_H

#include <wile/outline_detail.h>

/* clang-format off */

/* ---- Charts and parts ---- */

/* Defines the outline `name`: a whole chart, a part to mount, or the bindings for a chart file. */
#define WILE_CHART(name, ...) const wile_row name[] = {WILE_TEXT_(NAME, #name), __VA_ARGS__, WILE_END_}
/* Declares an outline that another source file defines. In C++, the defining file needs it too. */
#define WILE_DECLARE(name) WILE_EXTERN_ const wile_row name[]
/* Mounts a part, as if its contents were written here. */
#define WILE_USE(part) WILE_ROW_(USE, WILE_NULL_, WILE_NULL_, 0, 0, 0, 0, WILE_NULL_, WILE_NULL_, WILE_NULL_, part)

/* ---- Declarations ---- */

/* The type of a brain: `WILE_BRAIN(32) brain;`. Plain bytes, so a copy is a snapshot. */
#define WILE_BRAIN(size) struct { unsigned char bytes[size]; }
/* Says which member of the agent is its brain. Without it, wile_env.find_brain does. */
#define WILE_AGENT(type, brain) \
    WILE_DATA_(AGENT, WILE_NULL_, WILE_NULL_, offsetof(type, brain), sizeof(WILE_MEMBER_(type, brain)), sizeof(type))
/* (type, member[, "name"]) lets expressions use a number, bool or enum member of the agent. */
#define WILE_FIELD(...) WILE_BY_2_OR_3_(WILE_FIELD_2_, WILE_FIELD_3_, __VA_ARGS__)
/* A double kept in the brain, set to the expression `first` at the start. */
#define WILE_VARIABLE(name, first) WILE_DATA_(VARIABLE, name, WILE_EXPRESSION_(first), 0, 0, 0)
/* (id, "name"[, payload type]) declares one of the game's events. */
#define WILE_EVENT(...) WILE_BY_2_OR_3_(WILE_EVENT_2_, WILE_EVENT_3_, __VA_ARGS__)
/* Lets expressions read a member of an event's payload, as `_event.data.member`. Spell the type as
 * in WILE_EVENT. */
#define WILE_PAYLOAD(event, type, member) \
    WILE_DATA_(PAYLOAD, #member, WILE_QUOTE_(type), offsetof(type, member), WILE_TYPE_OF_(WILE_MEMBER_(type, member)), event)
/* Make a function known by its name: to a chart file, or to an expression as `guard()`. */
#define WILE_BIND_ACTION(action) WILE_ACTION_(BIND_ACTION, action, WILE_NULL_, 0, 0)
#define WILE_BIND_BATCH(action) WILE_ACTION_(BIND_ACTION, action, WILE_FN_(wile_batch_fn, action##_batch), 0, 0)
#define WILE_BIND_GUARD(guard) WILE_GUARD_(BIND_GUARD, guard, 0, 0)
/* Sets a capacity: WILE_LIMIT(WILE_LIMIT_DEFERRED, 8). */
#define WILE_LIMIT(limit, value) WILE_DATA_(LIMIT, WILE_NULL_, WILE_NULL_, limit, value, 0)

/* ---- States: ("name"[, contents...]) ---- */

/* A leaf, or a state with one active child: the first, unless WILE_INITIAL says otherwise. */
#define WILE_STATE(...) WILE_NAMED_(STATE, 0, __VA_ARGS__)
/* All of its children, the regions, are active together. */
#define WILE_PARALLEL(...) WILE_NAMED_(PARALLEL, 0, __VA_ARGS__)
/* Completes its parent; at the top level, ends the machine. */
#define WILE_FINAL(...) WILE_NAMED_(FINAL, 0, __VA_ARGS__)
/* Left at once by one of its WILE_GO branches. One of them must have no guard. */
#define WILE_CHOICE(...) WILE_NAMED_(CHOICE, 0, __VA_ARGS__)
/* Named histories, needed only to give one a default with WILE_INITIAL. See WILE_HISTORY. */
#define WILE_HISTORY_STATE(...) WILE_NAMED_(HISTORY, 0, __VA_ARGS__)
#define WILE_DEEP_HISTORY_STATE(...) WILE_NAMED_(HISTORY, 1, __VA_ARGS__)

/* ---- In a state ---- */

/* ("target"[, actions...]) names the descendant to enter by default. */
#define WILE_INITIAL(...) WILE_AIMED_(INITIAL, __VA_ARGS__)
/* (function[, argument]) runs on entry, on exit, or on every tick. */
#define WILE_ENTER(...) WILE_ON_ENTER(WILE_DO(__VA_ARGS__))
#define WILE_EXIT(...) WILE_ON_EXIT(WILE_DO(__VA_ARGS__))
#define WILE_UPDATE(...) WILE_ON_UPDATE(WILE_DO(__VA_ARGS__))
/* As WILE_UPDATE, for a function that has a WILE_BATCH. */
#define WILE_UPDATE_BATCH(...) WILE_ON_UPDATE(WILE_BY_1_OR_2_(WILE_BATCH_1_, WILE_BATCH_2_, __VA_ARGS__))
/* (actions...) the same three moments, for any actions. */
#define WILE_ON_ENTER(...) WILE_BLOCK_(ENTRY, __VA_ARGS__)
#define WILE_ON_EXIT(...) WILE_BLOCK_(EXIT, __VA_ARGS__)
#define WILE_ON_UPDATE(...) WILE_BLOCK_(UPDATE, __VA_ARGS__)
/* While the expression holds, this state and its descendants skip their updates. */
#define WILE_PAUSE(expression) WILE_TEXT_(PAUSE, WILE_EXPRESSION_(expression))
/* Keeps a sent event, with its payload, until a state no longer defers it. */
#define WILE_DEFER(event) WILE_VALUE_(DEFER, event)
/* Silences lint rules, separated by spaces, on this state or transition. */
#define WILE_ALLOW(rules) WILE_TEXT_(ALLOW, rules)
/* ("target"[, options and actions...]) is a transition. With no trigger it is polled on each tick. */
#define WILE_GO(...) WILE_AIMED_(TRANSITION, __VA_ARGS__)
/* (options and actions...) is a targetless transition: it leaves no state. */
#define WILE_STAY(...) WILE_BLOCK_(TRANSITION, __VA_ARGS__)

/* ---- In a transition ---- */

/* Triggers; give several to take any of them. A name also matches longer ones: "hit", "hit.fire". */
#define WILE_ON(event) WILE_VALUE_(ON, event)
#define WILE_ON_NAME(name) WILE_TEXT_(ON, name)
#define WILE_ON_ANY WILE_TEXT_(ON, "*")
/* The source has reached a final state, in each region if it is parallel. */
#define WILE_ON_DONE WILE_MARK_(ON_DONE)
/* Eventless: tried after every microstep. */
#define WILE_ALWAYS WILE_MARK_(ALWAYS)
/* Guards: an expression, or (function[, argument]). All of them must hold, in order. */
#define WILE_WHEN(expression) WILE_TEXT_(WHEN, WILE_EXPRESSION_(expression))
#define WILE_IF(...) WILE_BY_1_OR_2_(WILE_IF_1_, WILE_IF_2_, __VA_ARGS__)
/* Higher goes first, across all levels. The default is 0. */
#define WILE_PRIORITY(priority) WILE_VALUE_(PRIORITY, priority)
/* Goes to a descendant without leaving the source. */
#define WILE_LOCAL WILE_MARK_(LOCAL)
/* A further target, in another region. */
#define WILE_AND(target) WILE_TEXT_(TARGET, target)
/* Enters the target at the child, or at the leaves, that it was last left from. */
#define WILE_HISTORY WILE_VALUE_(RESUME, 0)
#define WILE_DEEP_HISTORY WILE_VALUE_(RESUME, 1)
/* The source must have been active this long: a fixed time, one drawn on entry, or the seconds that
 * an expression gives on entry. A duration is a wile_time, such as WILE_MS(400), or 0. */
#define WILE_AFTER(duration) WILE_VALUE_(AFTER, WILE_DURATION_(duration))
#define WILE_AFTER_BETWEEN(shortest, longest) \
    WILE_DATA_(AFTER, WILE_NULL_, WILE_NULL_, WILE_DURATION_(shortest), WILE_DURATION_(longest), 1)
#define WILE_AFTER_COMPUTED(seconds) WILE_TEXT_(AFTER, WILE_EXPRESSION_(seconds))
/* Repeats at a steady rate whatever the frame rate, at most once a tick. */
#define WILE_EVERY(duration) WILE_VALUE_(EVERY, WILE_DURATION_(duration))
/* Cannot fire again for this long, even if the source is left. */
#define WILE_COOLDOWN(duration) WILE_VALUE_(COOLDOWN, WILE_DURATION_(duration))
/* The guard must have been true on every tick for this long. */
#define WILE_HELD(duration) WILE_VALUE_(HELD, WILE_DURATION_(duration))
/* On a choice's branch: its share of a random draw, or an expression of which the highest wins. */
#define WILE_WEIGHT(weight) WILE_ROW_(WEIGHT, WILE_NULL_, WILE_NULL_, 0, 0, 0, weight, WILE_NULL_, WILE_NULL_, WILE_NULL_, WILE_NULL_)
#define WILE_SCORE(expression) WILE_TEXT_(SCORE, WILE_EXPRESSION_(expression))

/* ---- Actions ---- */

/* (function[, argument]) */
#define WILE_DO(...) WILE_BY_1_OR_2_(WILE_DO_1_, WILE_DO_2_, __VA_ARGS__)
/* Events to the agent itself. A declared payload is zeroed. */
#define WILE_RAISE(event) WILE_VALUE_(RAISE, event)
/* (event, delay[, "id"]) */
#define WILE_SEND(...) WILE_BY_2_OR_3_(WILE_SEND_2_, WILE_SEND_3_, __VA_ARGS__)
#define WILE_CANCEL(id) WILE_TEXT_(CANCEL, id)
/* Assigns to a field or a variable. */
#define WILE_SET(name, expression) WILE_DATA_(ASSIGN, name, WILE_EXPRESSION_(expression), 0, 0, 0)

/* clang-format on */

#endif
