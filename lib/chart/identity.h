/* What makes a transition the one it is, for saves, coverage files and the diff.
 *
 * A transition has no name, and its index changes with any edit. So it is known by its source and
 * by its facets: the parts that a designer edits one at a time. Each facet has one spelling, which
 * is empty if the transition lacks it:
 *
 *     WILE_GO("Flee", WILE_ON(HIT), WILE_WHEN("hp < 3"), WILE_COOLDOWN(WILE_SECONDS(2)))
 *     target " -> /Flee"    trigger " on hit"    guard " when hp<3"    cooldown " cooldown 2s"
 *
 * Constants and parameters are spelt by name, so tuning one is no edit to a transition.
 *
 * A coverage key is the spellings joined, and a snapshot holds a checksum of each. Both are stored,
 * so a spelling must never change. The diff has both charts at hand, and numbers the same facets
 * by their meaning. All of this is inline and reads only the public view, so viz can use it. */
#ifndef WILE_IDENTITY_H
#define WILE_IDENTITY_H

#include "base/map.h"
#include "base/number.h"
#include "chart/kinds.h"

#include <string.h>
#include <wile/view.h>

/* Snapshots store these numbers: add new ones before FACET_COUNT. */
enum {
    FACET_TARGET,
    FACET_TRIGGER,
    FACET_GUARD,
    FACET_PRIORITY,
    FACET_DELAY,
    FACET_HELD,
    FACET_COOLDOWN,
    FACET_ACTIONS,
    FACET_WEIGHT,
    FACET_SCORE,
    FACET_TYPE,
    FACET_COUNT
};

/* Masks, with a bit for each facet. */
enum {
    FACETS_ALL = (1U << FACET_COUNT) - 1,
    FACETS_ROUTE = 1U << FACET_TRIGGER | 1U << FACET_TARGET,
    FACETS_CAUSE = 1U << FACET_TRIGGER | 1U << FACET_GUARD | 1U << FACET_DELAY
};

/* A number for each facet. Equal facets have equal numbers. */
typedef struct facet_set {
    int ids[FACET_COUNT];
} facet_set;

static inline unsigned wile__facets_differing(const facet_set *a, const facet_set *b)
{
    unsigned mask = 0;
    for (int facet = 0; facet < FACET_COUNT; facet++)
        if (a->ids[facet] != b->ids[facet])
            mask |= 1U << facet;
    return mask;
}

/* ---- Private names ---- */

/* The private events and send ids of a part start with the label of the state that mounts it, as in
 * "Left/fuse". That becomes "Guns/Left/fuse" once another state is called Left. So such a name is
 * known by the state and by the rest, "/fuse". */
typedef struct wile__private {
    int state; /* or -1, if the name is not private; the rest is then all of it */
    const char *rest;
} wile__private;

/* What follows a prefix that was made from this word, or NULL if the name has no such prefix. */
static inline const char *wile__after_prefix(const char *name, const char *word)
{
    for (; *word; word++, name++)
        if (*name != (strchr(". \t\r\n", *word) ? '_' : *word))
            return NULL;
    return *name == '/' || *name == '#' ? name : NULL;
}

static inline wile__private wile__split_private(const wile_chart *chart, const char *name)
{
    wile__private found = {-1, name};
    const wile_mount_info *mount = NULL;
    for (int i = 0; strchr(name, '/') && (mount = wile_view_mount(chart, i)) != NULL; i++) {
        /* The chart itself has no label, so there the prefix is the part's name, which stays. */
        if (!mount->state && found.state < 0 && wile__after_prefix(name, mount->part))
            found.state = 0;
        const char *rest =
            mount->state ? wile__after_prefix(name, wile_view_state(chart, mount->state)->label)
                         : NULL;
        if (rest && rest > found.rest)
            found = (wile__private){mount->state, rest};
    }
    return found;
}

/* ---- Spelling ---- */

/* Where a spelling goes: into `text`, or into `checksum` if that is NULL. */
typedef struct wile__speller {
    const wile_chart *chart;
    wile__text *text;
    uint32_t checksum;
} wile__speller;

static inline void wile__spell(wile__speller *out, const char *string)
{
    if (out->text)
        wile__text_add(out->text, string);
    else
        out->checksum = wile__crc32(out->checksum, string, strlen(string));
}

/* Control characters, % and those in `special` become %XX, so that a name cannot be mistaken for
 * what stands around it. */
static inline void wile__spell_character(wile__speller *out, char c, const char *special)
{
    static const char digits[] = "0123456789ABCDEF";
    unsigned char code = (unsigned char)c;
    if (code < ' ' || c == '%' || strchr(special, c))
        wile__spell(out, (const char[]){'%', digits[code / 16], digits[code % 16], '\0'});
    else
        wile__spell(out, (const char[]){c, '\0'});
}

static inline void wile__spell_name(wile__speller *out, const char *name, const char *special)
{
    for (; *name; name++)
        wile__spell_character(out, *name, special);
}

static inline void wile__spell_path(wile__speller *out, int state)
{
    const wile_state_info *info = wile_view_state(out->chart, state);
    if (info->parent > 0)
        wile__spell_path(out, info->parent);
    wile__spell(out, "/");
    wile__spell_name(out, state ? info->name : "", " /");
}

/* Nothing for NULL. Spaces are left out, since changing them is no edit. */
static inline void wile__spell_code(wile__speller *out, const char *word, const char *code)
{
    if (!code)
        return;
    wile__spell(out, word);
    for (; *code; code++)
        if (!strchr(" \t\r\n", *code))
            wile__spell_character(out, *code, "");
}

/* Nothing for a negative duration. */
static inline void wile__spell_duration(wile__speller *out, const char *word, wile_time duration)
{
    if (duration < 0)
        return;
    char buffer[40];
    wile__text text = wile__text_fixed(buffer, sizeof buffer);
    wile__text_duration(&text, duration);
    wile__spell_code(out, word, buffer);
}

/* By the expression that gives it, if there is one. */
static inline void wile__spell_timer(wile__speller *out, const char *word, wile_time duration,
                                     const char *expression)
{
    if (expression && duration >= 0)
        wile__spell_code(out, word, expression);
    else
        wile__spell_duration(out, word, duration);
}

/* Spells the state of a private name, if it is one, and returns what is left to spell. */
static inline const char *wile__spell_owner(wile__speller *out, const char *name)
{
    wile__private split = wile__split_private(out->chart, name);
    if (split.state > 0) {
        wile__spell(out, " in ");
        wile__spell_path(out, split.state);
    }
    return split.rest;
}

static inline void wile__spell_trigger(wile__speller *out, const wile_transition_info *info)
{
    for (int i = 0; i < info->events.count; i++) {
        const wile_event_info *event = wile_view_event(out->chart, info->events.items[i]);
        if (event->completes >= 0) {
            wile__spell(out, " done ");
            wile__spell_path(out, event->completes);
            wile__spell(out, event->outcome ? " as " : "");
            wile__spell_name(out, event->outcome ? event->outcome : "", " ");
        } else {
            const char *name = wile__spell_owner(out, event->name);
            wile__spell(out, " on ");
            wile__spell_name(out, name, " ");
        }
    }
    wile__spell(out, info->wildcard ? " on *" : "");
    wile__spell(out, info->polled ? " polled" : "");
}

static inline void wile__spell_action(wile__speller *out, const wile_action_info *action)
{
    char buffer[64];
    wile__text text = wile__text_fixed(buffer, sizeof buffer);
    wile__text_printf(&text, "%d", (int)action->kind);
    if (action->has_argument && !action->arguments) {
        wile__text_add(&text, ":");
        wile__text_number(&text, action->argument);
    }
    const wile_event_info *event = wile_view_event(out->chart, action->event);
    bool sends = event && wile__action_has(action->kind, WILE_ACTION_SENDS_EVENT);
    wile__spell_code(out, " do ", buffer);
    wile__spell_code(out, " name ", action->name);
    wile__spell_code(out, " with ", action->expression);
    wile__spell_code(out, " given ", action->arguments);
    wile__spell_code(out, " event ", sends ? wile__spell_owner(out, event->name) : NULL);
    wile__spell_timer(out, " in ", sends ? action->delay : -1, action->delay_text);
}

static inline void wile__spell_priority(wile__speller *out, int priority)
{
    char buffer[16];
    wile__text text = wile__text_fixed(buffer, sizeof buffer);
    wile__text_printf(&text, "%d", priority);
    wile__spell_code(out, " priority ", priority ? buffer : NULL);
}

static inline void wile__spell_facet(wile__speller *out, int transition, int facet)
{
    const wile_transition_info *info = wile_view_transition(out->chart, transition);
    switch (facet) {
    case FACET_TARGET:
        for (int i = 0; i < info->targets.count; i++) {
            wile__spell(out, " -> ");
            wile__spell_path(out, info->targets.items[i]);
        }
        wile__spell(out, info->resumes ? " resume" : "");
        break;
    case FACET_TYPE:
        wile__spell(out, info->local ? " local" : "");
        wile__spell(out, info->implied ? " implied" : "");
        break;
    case FACET_DELAY:
        wile__spell_code(out, " computed ", info->after_computed);
        wile__spell_timer(out, " after ", info->after, info->after_text);
        wile__spell_timer(out, " to ", info->after_longest, info->after_longest_text);
        wile__spell_timer(out, " every ", info->every, info->every_text);
        break;
    case FACET_ACTIONS:
        for (int i = 0; i < info->actions.count; i++)
            wile__spell_action(out, wile_view_action(out->chart, info->actions.first + i));
        break;
        /* clang-format off */
    case FACET_TRIGGER:  wile__spell_trigger(out, info); break;
    case FACET_GUARD:    wile__spell_code(out, " when ", info->guard); break;
    case FACET_PRIORITY: wile__spell_priority(out, info->priority); break;
    case FACET_HELD:     wile__spell_timer(out, " held ", info->held, info->held_text); break;
    case FACET_COOLDOWN: wile__spell_timer(out, " cooldown ", info->cooldown, info->cooldown_text); break;
    case FACET_WEIGHT:   wile__spell_code(out, " weight ", info->weight); break;
    case FACET_SCORE:    wile__spell_code(out, " score ", info->score); break;
    default:             break;
        /* clang-format on */
    }
}

/* A transition's key in a coverage file: all that decides when it fires and where it goes. */
static inline void wile__spell_transition(wile__speller *out, int transition)
{
    static const int order[] = {FACET_TARGET, FACET_TRIGGER, FACET_TYPE,  FACET_GUARD,
                                FACET_WEIGHT, FACET_SCORE,   FACET_DELAY, FACET_COOLDOWN,
                                FACET_HELD,   FACET_PRIORITY};
    wile__spell_path(out, wile_view_transition(out->chart, transition)->source);
    for (size_t i = 0; i < WILE_COUNT(order); i++)
        wile__spell_facet(out, transition, order[i]);
}

/* Whether coverage asks for a transition. Of those that a sequence implies, it asks only for the
 * steps from one child to the next: the others are not drawn, and a child may never fail. */
static inline bool wile__needs_covering(const wile_transition_info *info)
{
    return !info->implied || info->targets.count > 0;
}

/* ---- Checksums, for snapshots ---- */

static inline void wile__spell_mount(wile__speller *out, const wile_mount_info *mount)
{
    wile__spell_code(out, " use ", mount->part);
    wile__spell_code(out, " with ", mount->arguments);
}

/* Two copies of a part in one state give it transitions that only their arguments tell apart. */
static inline void wile__spell_copy(wile__speller *out, const wile_transition_info *info)
{
    for (const wile_mount_info *mount = wile_view_mount(out->chart, info->mount);
         mount && mount->state == info->source; mount = wile_view_mount(out->chart, mount->outer))
        wile__spell_mount(out, mount);
}

/* 31 bits for each facet's spelling, and 0 for a facet that is absent. */
static inline facet_set wile__facet_checksums(const wile_chart *chart, int transition)
{
    facet_set set = {{0}};
    for (int facet = 0; facet < FACET_COUNT; facet++) {
        wile__speller out = {.chart = chart};
        wile__spell_facet(&out, transition, facet);
        if (facet == FACET_TYPE)
            wile__spell_copy(&out, wile_view_transition(chart, transition));
        set.ids[facet] = (int)(out.checksum >> 1);
    }
    return set;
}

static inline uint32_t wile__checksum_name(uint32_t checksum, const char *name)
{
    return name ? wile__crc32(checksum, name, strlen(name) + 1) : checksum;
}

static inline uint32_t wile__checksum_event(uint32_t checksum, const wile_chart *chart, int index)
{
    const wile_event_info *event = wile_view_event(chart, index);
    if (event->outcome)
        return wile__checksum_name(wile__checksum_name(checksum, "done"), event->outcome);
    return wile__checksum_name(checksum, wile__split_private(chart, event->name).rest);
}

/* A transition's route: the names of its targets and events, and of its first action if it has no
 * target. It holds names and not paths, so it is the same after a target has been moved. */
static inline uint32_t wile__route_checksum(const wile_chart *chart, int transition)
{
    const wile_transition_info *info = wile_view_transition(chart, transition);
    uint32_t sum = 0;
    for (int i = 0; i < info->targets.count; i++)
        sum = wile__checksum_name(sum, wile_view_state(chart, info->targets.items[i])->name);
    for (int i = 0; i < info->events.count; i++)
        sum = wile__checksum_event(sum, chart, info->events.items[i]);
    if (!info->targets.count && info->actions.count)
        sum = wile__checksum_name(sum, wile_view_action(chart, info->actions.first)->name);
    return sum;
}

#endif
