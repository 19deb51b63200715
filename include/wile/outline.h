/* Declaring a chart in C or C++. Each macro expands to rows of one constant array, so an outline
 * takes no trailing comma and no #if. Inside a function, its values may be computed at run time.
 *
 * An expression is a string. Where a macro takes arguments, a duration or a weight, it takes either
 * a C value or a string: WILE_DO(move, 3) or WILE_DO(move, "speed * 2, 0.5"), and
 * WILE_AFTER(WILE_MS(400)) or WILE_AFTER("STUN * 2"). */
#ifndef WILE_OUTLINE_H
#define WILE_OUTLINE_H

#include <wile/outline_detail.h>

/* clang-format off */

/* ---- Charts and parts ---- */

/* Defines the outline `name`: a whole chart, a piece for WILE_USE, or the bindings for a chart file. */
#define WILE_CHART(name, ...) const wile_row name[] = {WILE_TEXT_(WILE_ROW_NAME, #name), __VA_ARGS__, WILE_END_}
/* Declares an outline that another source file defines. In C++, the defining file needs it too. */
#define WILE_DECLARE(name) WILE_EXTERN_ const wile_row name[]
/* Stands for an outline's contents, as if they were written here. */
#define WILE_USE(part) WILE_ROW_(WILE_ROW_USE, WILE_NULL_, WILE_NULL_, 0, 0, 0, 0, WILE_NULL_, WILE_NULL_, WILE_NULL_, part)
/* Defines the outline `name` as a part: contents for a state, with parameters such as
 * "place, patience = 2s". Each copy has its own variables, private events and send ids. */
#define WILE_PART(name, parameters, ...) \
    const wile_row name[] = {WILE_DATA_(WILE_ROW_PART, #name, WILE_EXPRESSION_(parameters), 0, 0, 0), __VA_ARGS__, WILE_END_, WILE_END_}
/* (part[, "arguments"]) puts a copy of a part in this state: WILE_MOUNT(MoveTo, "DEPOT, patience = 5s"). */
#define WILE_MOUNT(...) WILE_BY_1_OR_2_(WILE_MOUNT_1_, WILE_MOUNT_2_, __VA_ARGS__)
/* In a part: an event that only this copy can name. */
#define WILE_PRIVATE_EVENT(name) WILE_TEXT_(WILE_ROW_PRIVATE_EVENT, name)

/* ---- Variants ---- */

/* Starts from another chart. A WILE_CONSTANT, WILE_VARIABLE or WILE_SIMULATE after it gives a new value. */
#define WILE_EXTENDS(base) WILE_ROW_(WILE_ROW_EXTENDS, WILE_NULL_, WILE_NULL_, 0, 0, 0, 0, WILE_NULL_, WILE_NULL_, WILE_NULL_, base)
/* ("state"[, contents...]) gives a state new contents, or further ones after its own. */
#define WILE_REPLACE(...) WILE_NAMED_(WILE_ROW_REPLACE, 0, __VA_ARGS__)
#define WILE_EXTEND(...) WILE_NAMED_(WILE_ROW_EXTEND, 0, __VA_ARGS__)
/* Removes a state, which nothing that stays may target. */
#define WILE_REMOVE(state) WILE_TEXT_(WILE_ROW_REMOVE, state)

/* ---- Declarations ---- */

/* Timers fire at their deadlines, whatever the frame rate. Every new chart should have this. */
#define WILE_EXACT_TIME WILE_MARK_(WILE_ROW_EXACT_TIME)
/* ("NAME", number or "expression") names a value; (NAME) takes both from a C enum's constant. */
#define WILE_CONSTANT(...) WILE_BY_1_OR_2_(WILE_CONSTANT_1_, WILE_CONSTANT_2_, __VA_ARGS__)
/* Makes up to 32 constants of a C enum known by name: WILE_ENUM("clip", WALK, SLASH). Repeat it for more. */
#define WILE_ENUM(name, ...) WILE_TEXT_(WILE_ROW_ENUM, name), WILE_EACH_(__VA_ARGS__), WILE_END_
/* Says that a field, a variable or "event.member" holds values of an enum, so that tools name them. */
#define WILE_ENUM_OF(name, enumeration) WILE_DATA_(WILE_ROW_ENUM_OF, name, enumeration, 0, 0, 0)

/* The type of a brain: `WILE_BRAIN(32) brain;`. Plain bytes, so a copy is a snapshot. */
#define WILE_BRAIN(size) struct { unsigned char bytes[size]; }
/* Says which member of the agent is its brain. Without it, wile_env.find_brain does. */
#define WILE_AGENT(type, brain) \
    WILE_DATA_(WILE_ROW_AGENT, WILE_NULL_, WILE_SPELT_(#type ";" #brain), offsetof(type, brain), sizeof(WILE_MEMBER_(type, brain)), sizeof(type))
/* (type, member[, "name"]) lets expressions use a number, bool or enum member of the agent. */
#define WILE_FIELD(...) WILE_BY_2_OR_3_(WILE_FIELD_2_, WILE_FIELD_3_, __VA_ARGS__)
/* The same for a member of the world, which is the wile_env's. */
#define WILE_WORLD_FIELD(...) WILE_BY_2_OR_3_(WILE_WORLD_FIELD_2_, WILE_WORLD_FIELD_3_, __VA_ARGS__)
/* ("name", wile_type, getter[, context]) is a field that a wile_getter_fn reads from anywhere. */
#define WILE_GETTER(...) WILE_BY_3_OR_4_(WILE_GETTER_3_, WILE_GETTER_4_, __VA_ARGS__)
/* The same with a setter, an action that finds the new value in call->argument. */
#define WILE_GETTER_AND_SETTER(name, type, getter, setter, context) WILE_GETTER_(name, type, #getter ";" #setter ";" #context, getter, WILE_FN_(wile_action_fn, setter), 1, context)
/* A field's first value where there is no game, as in `wile run`. */
#define WILE_SIMULATE(field, first) WILE_DATA_(WILE_ROW_VARIABLE, field, WILE_EXPRESSION_(first), 0, 0, 1)
/* A double kept in the brain, set to the expression `first` at the start. */
#define WILE_VARIABLE(name, first) WILE_DATA_(WILE_ROW_VARIABLE, name, WILE_EXPRESSION_(first), 0, 0, 0)
/* (id, "name"[, payload type]) declares one of the game's events. */
#define WILE_EVENT(...) WILE_BY_2_OR_3_(WILE_EVENT_2_, WILE_EVENT_3_, __VA_ARGS__)
/* Lets expressions read a member of an event's payload, as `_event.data.member`. Spell the type as
 * in WILE_EVENT. */
#define WILE_PAYLOAD(event, type, member) \
    WILE_DATA_(WILE_ROW_PAYLOAD, #member, WILE_QUOTE_(type), offsetof(type, member), WILE_TYPE_OF_(WILE_MEMBER_(type, member)), event)
/* Make a function known by its name: to a chart file, or to an expression as `guard()`. */
#define WILE_BIND_ACTION(action) WILE_BIND_(WILE_ROW_BIND_ACTION, #action, WILE_QUOTE_(action), WILE_FN_(wile_action_fn, action), WILE_NULL_, WILE_NULL_, WILE_NULL_)
#define WILE_BIND_BATCH(action) WILE_BIND_(WILE_ROW_BIND_ACTION, #action, #action, WILE_FN_(wile_action_fn, action), WILE_FN_(wile_batch_fn, action##_batch), WILE_NULL_, WILE_NULL_)
#define WILE_BIND_GUARD(guard) WILE_BIND_(WILE_ROW_BIND_GUARD, #guard, WILE_QUOTE_(guard), WILE_NULL_, WILE_NULL_, WILE_FN_(wile_guard_fn, guard), WILE_NULL_)
/* The same under any name, with a pointer that the function finds in call->callee->context. */
#define WILE_BIND_ACTION_AS(name, action, context) WILE_BIND_(WILE_ROW_BIND_ACTION, name, #action ";" #context, WILE_FN_(wile_action_fn, action), WILE_NULL_, WILE_NULL_, context)
#define WILE_BIND_GUARD_AS(name, guard, context) WILE_BIND_(WILE_ROW_BIND_GUARD, name, #guard ";" #context, WILE_NULL_, WILE_NULL_, WILE_FN_(wile_guard_fn, guard), context)
/* Refuses a chart that gives the function other arguments. Each is number, string or an enum, with
 * a ? if it may be left out: WILE_TAKES("play", "clip, speed: number?"). */
#define WILE_TAKES(name, arguments) WILE_DATA_(WILE_ROW_TAKES, name, WILE_EXPRESSION_(arguments), 0, 0, 0)
/* Refuses a chart that could call the function with no payload of this type. */
#define WILE_NEEDS(name, type) WILE_DATA_(WILE_ROW_NEEDS, name, #type, 0, WILE_PAYLOAD_SIZE_(type), 0)
/* Sets a capacity: WILE_LIMIT(WILE_LIMIT_DEFERRED, 8). */
#define WILE_LIMIT(limit, value) WILE_DATA_(WILE_ROW_LIMIT, WILE_NULL_, WILE_NULL_, limit, value, 0)

/* ---- States: ("name"[, contents...]) ---- */

/* A leaf, or a state with one active child: the first, unless WILE_INITIAL says otherwise. */
#define WILE_STATE(...) WILE_NAMED_(WILE_ROW_STATE, 0, __VA_ARGS__)
/* All of its children, the regions, are active together. */
#define WILE_PARALLEL(...) WILE_NAMED_(WILE_ROW_PARALLEL, 0, __VA_ARGS__)
/* Enters its next child when the present one completes. It fails if a child ends with Failed. */
#define WILE_SEQUENCE(...) WILE_NAMED_(WILE_ROW_SEQUENCE, 0, __VA_ARGS__)
/* Completes its parent, with its name as the outcome; at the top level, ends the machine. */
#define WILE_FINAL(...) WILE_NAMED_(WILE_ROW_FINAL, 0, __VA_ARGS__)
/* Left at once by one of its WILE_GO branches. One of them must have no guard. */
#define WILE_CHOICE(...) WILE_NAMED_(WILE_ROW_CHOICE, 0, __VA_ARGS__)
/* Named histories, needed only to give one a default with WILE_INITIAL. See WILE_HISTORY. */
#define WILE_HISTORY_STATE(...) WILE_NAMED_(WILE_ROW_HISTORY, 0, __VA_ARGS__)
#define WILE_DEEP_HISTORY_STATE(...) WILE_NAMED_(WILE_ROW_HISTORY, 1, __VA_ARGS__)

/* ---- In a state ---- */

/* ("target"[, actions...]) names the descendant to enter by default. */
#define WILE_INITIAL(...) WILE_AIMED_(WILE_ROW_INITIAL, __VA_ARGS__)
/* (function[, arguments]) runs on entry, on exit, or on every tick. */
#define WILE_ENTER(...) WILE_ON_ENTER(WILE_DO(__VA_ARGS__))
#define WILE_EXIT(...) WILE_ON_EXIT(WILE_DO(__VA_ARGS__))
#define WILE_UPDATE(...) WILE_ON_UPDATE(WILE_DO(__VA_ARGS__))
/* As WILE_UPDATE, for a function that has a WILE_BATCH. */
#define WILE_UPDATE_BATCH(...) WILE_ON_UPDATE(WILE_BY_1_OR_2_(WILE_BATCH_1_, WILE_BATCH_2_, __VA_ARGS__))
/* (actions...) the same three moments, for any actions. */
#define WILE_ON_ENTER(...) WILE_BLOCK_(WILE_ROW_ENTRY, __VA_ARGS__)
#define WILE_ON_EXIT(...) WILE_BLOCK_(WILE_ROW_EXIT, __VA_ARGS__)
#define WILE_ON_UPDATE(...) WILE_BLOCK_(WILE_ROW_UPDATE, __VA_ARGS__)
/* While the expression holds, this state and its descendants skip their updates. */
#define WILE_PAUSE(expression) WILE_TEXT_(WILE_ROW_PAUSE, WILE_EXPRESSION_(expression))
/* While the expression holds, they are not polled or updated, and their timers stand still. */
#define WILE_FREEZE(expression) WILE_TEXT_(WILE_ROW_FREEZE, WILE_EXPRESSION_(expression))
/* A double that only this state and its descendants see, set to the expression on each entry. */
#define WILE_STATE_VARIABLE(name, first) WILE_DATA_(WILE_ROW_STATE_VARIABLE, name, WILE_EXPRESSION_(first), 0, 0, 0)
/* In a choice: the branch that it took last competes only if no other does. */
#define WILE_NO_REPEAT WILE_MARK_(WILE_ROW_NO_REPEAT)
/* Keeps a sent event, with its payload, until a state no longer defers it. */
#define WILE_DEFER(event) WILE_VALUE_(WILE_ROW_DEFER, event)
/* Silences lint rules, separated by spaces, on this state or transition. */
#define WILE_ALLOW(rules) WILE_TEXT_(WILE_ROW_ALLOW, rules)
/* ("target"[, options and actions...]) is a transition. With no trigger it is polled on each tick. */
#define WILE_GO(...) WILE_AIMED_(WILE_ROW_TRANSITION, __VA_ARGS__)
/* (options and actions...) is a targetless transition: it leaves no state. */
#define WILE_STAY(...) WILE_BLOCK_(WILE_ROW_TRANSITION, __VA_ARGS__)

/* ---- Properties: in a state, or at the top. Tests and tools judge them after each tick. ---- */

/* Broken if the expression holds. */
#define WILE_NEVER(expression) WILE_TEXT_(WILE_ROW_NEVER, WILE_EXPRESSION_(expression))
/* Broken if the expression holds for this long and the state is not reached. */
#define WILE_WHENEVER(expression, state, duration) \
    WILE_DATA_(WILE_ROW_WHENEVER, WILE_EXPRESSION_(expression), state, WILE_TIME_UNLESS_TEXT_(duration), 0, 0), WILE_TEXT_(WILE_ROW_DELAY, WILE_IF_TEXT_(duration))
/* The values that a search may give a field or "event.member": WILE_RANGE("hp", "0, MAX_HP"). */
#define WILE_RANGE(name, bounds) WILE_DATA_(WILE_ROW_RANGE, name, WILE_EXPRESSION_(bounds), 0, 0, 0)

/* ---- In a transition ---- */

/* Triggers; give several to take any of them. A name also matches longer ones: "hit", "hit.fire". */
#define WILE_ON(event) WILE_VALUE_(WILE_ROW_ON, event)
#define WILE_ON_NAME(name) WILE_TEXT_(WILE_ROW_ON, name)
#define WILE_ON_ANY WILE_TEXT_(WILE_ROW_ON, "*")
/* The source has completed, in each region if it is parallel: with any outcome, or with this one. */
#define WILE_ON_DONE WILE_MARK_(WILE_ROW_ON_DONE)
#define WILE_ON_OUTCOME(outcome) WILE_TEXT_(WILE_ROW_ON_DONE, outcome)
/* Eventless: tried after every microstep. */
#define WILE_ALWAYS WILE_MARK_(WILE_ROW_ALWAYS)
/* Guards: an expression, or (function[, arguments]). All of them must hold, in order. */
#define WILE_WHEN(expression) WILE_TEXT_(WILE_ROW_WHEN, WILE_EXPRESSION_(expression))
#define WILE_IF(...) WILE_BY_1_OR_2_(WILE_IF_1_, WILE_IF_2_, __VA_ARGS__)
/* Higher goes first, across all levels. The default is 0. */
#define WILE_PRIORITY(priority) WILE_VALUE_(WILE_ROW_PRIORITY, priority)
/* Goes to a descendant without leaving the source. */
#define WILE_LOCAL WILE_MARK_(WILE_ROW_LOCAL)
/* A further target, in another region. */
#define WILE_AND(target) WILE_TEXT_(WILE_ROW_TARGET, target)
/* Enters the target at the child, or at the leaves, that it was last left from. */
#define WILE_HISTORY WILE_VALUE_(WILE_ROW_RESUME, 0)
#define WILE_DEEP_HISTORY WILE_VALUE_(WILE_ROW_RESUME, 1)
/* A deep history whose timers and state variables also go on from where they were left. */
#define WILE_RESUME WILE_DATA_(WILE_ROW_RESUME, WILE_NULL_, WILE_NULL_, 1, 1, 0)
/* The source must have been active this long: a fixed time, one drawn on entry, or the seconds that
 * an expression gives on entry. A duration is a wile_time, such as WILE_MS(400), or 0. */
#define WILE_AFTER(duration) WILE_AFTER_(duration, 0, 0)
#define WILE_AFTER_BETWEEN(shortest, longest) WILE_AFTER_(shortest, longest, 1)
#define WILE_AFTER_COMPUTED(seconds) WILE_TEXT_(WILE_ROW_AFTER, WILE_EXPRESSION_(seconds))
/* Repeats at a steady rate whatever the frame rate. */
#define WILE_EVERY(duration) WILE_TIMER_(WILE_ROW_EVERY, duration)
/* Cannot fire again for this long, even if the source is left. */
#define WILE_COOLDOWN(duration) WILE_TIMER_(WILE_ROW_COOLDOWN, duration)
/* The guard must have been true on every tick for this long. */
#define WILE_HELD(duration) WILE_TIMER_(WILE_ROW_HELD, duration)
/* On a choice's branch: its share of a random draw, or an expression of which the highest wins. */
#define WILE_WEIGHT(weight) WILE_ROW_(WILE_ROW_WEIGHT, WILE_IF_TEXT_(weight), WILE_NULL_, 0, 0, 0, WILE_UNLESS_TEXT_(weight), WILE_NULL_, WILE_NULL_, WILE_NULL_, WILE_NULL_)
#define WILE_SCORE(expression) WILE_TEXT_(WILE_ROW_SCORE, WILE_EXPRESSION_(expression))

/* ---- Actions ---- */

/* (function[, arguments]) */
#define WILE_DO(...) WILE_BY_1_OR_2_(WILE_DO_1_, WILE_DO_2_, __VA_ARGS__)
/* ("name"[, arguments]) calls what is bound under that name, or what a part's parameter stands for. */
#define WILE_DO_NAME(...) WILE_BY_1_OR_2_(WILE_DO_NAME_1_, WILE_DO_NAME_2_, __VA_ARGS__)
/* Completes the state where it is written, with no outcome or with this one. It leaves no state. */
#define WILE_FINISH WILE_MARK_(WILE_ROW_FINISH)
#define WILE_FINISH_AS(outcome) WILE_TEXT_(WILE_ROW_FINISH, outcome)
/* Events to the agent itself. A declared payload is zeroed. */
#define WILE_RAISE(event) WILE_VALUE_(WILE_ROW_RAISE, event)
/* (event, wile_time[, "id"]) */
#define WILE_SEND(...) WILE_BY_2_OR_3_(WILE_SEND_2_, WILE_SEND_3_, __VA_ARGS__)
/* The same two by name, as a private event needs. This delay may also be an expression. */
#define WILE_RAISE_NAME(name) WILE_TEXT_(WILE_ROW_RAISE, name)
#define WILE_SEND_NAME(...) WILE_BY_2_OR_3_(WILE_SEND_NAME_2_, WILE_SEND_NAME_3_, __VA_ARGS__)
#define WILE_CANCEL(id) WILE_TEXT_(WILE_ROW_CANCEL, id)
/* Assigns to a field or a variable. */
#define WILE_SET(name, expression) WILE_DATA_(WILE_ROW_ASSIGN, name, WILE_EXPRESSION_(expression), 0, 0, 0)

/* clang-format on */

#endif
