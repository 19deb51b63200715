/* The lines that take an event: send and why. */
#include "script/line_trace.h"
#include "script/lines.h"
#include "script/transcript.h"

#include "base/number.h"
#include "script/twin.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <wile/machine.h>
#include <wile/why.h>

static script_result read_member(script *s, const wile_event_info *event, unsigned char *payload)
{
    wile__setting member;
    script_result result = script_read_setting(s, &s->rest, &member);
    wile__suggestion suggestion = {.wrong = member.name};
    if (result != SCRIPT_OK || wile__store_member(event, payload, member.value, &suggestion))
        return result;
    char hint[128];
    wile__text text = wile__text_fixed(hint, sizeof hint);
    wile__text_suggestion(&text, &suggestion, NULL);
    script_warn(s, "the chart never reads _event.data.%s of this event%s", member.name, hint);
    return SCRIPT_OK;
}

/* An event as a line gives it. */
typedef struct line_event {
    wile__text name;
    unsigned char *payload;
    wile_question question;
} line_event;

static void free_event(line_event *given)
{
    wile__text_free(&given->name);
    free(given->payload);
}

/* A member that the line leaves out is NaN. */
static script_result read_payload(script *s, const wile_event_info *event, line_event *given)
{
    if (event->payload_size) {
        given->payload = calloc(1, event->payload_size);
        if (!given->payload)
            return script_fail(s, SCRIPT_BAD_INPUT, "out of memory");
        given->question.payload = given->payload;
        given->question.size = event->payload_size;
        for (int i = 0; i < event->member_count; i++)
            wile__value_store(event->members[i].type, given->payload + event->members[i].offset,
                              NAN);
    }
    script_result result = SCRIPT_OK;
    while (result == SCRIPT_OK && wile__lexer_has_word(&s->rest))
        result = read_member(s, given->payload ? event : NULL, given->payload);
    return result;
}

/* Reads EVENT [NAME=VALUE...]. */
static script_result read_event(script *s, line_event *given)
{
    wile__lexer_next(&s->rest, &given->name, NULL);
    if (given->name.failed)
        return script_fail(s, SCRIPT_BAD_INPUT, "out of memory");
    const char *name = wile__text_string(&given->name);
    if (strcmp(name, "wile.tick") == 0)
        return script_fail(s, SCRIPT_BAD_INPUT,
                           "wile.tick is no event to send; give a duration, as in: tick 100ms");
    given->question.event = wile_event_id(s->chart, name);
    if (!wile__lexer_has_word(&s->rest))
        return SCRIPT_OK;
    const wile_event_info *event =
        wile_view_event(s->chart, wile_find_event(s->chart, given->question.event));
    if (event)
        return read_payload(s, event, given);
    script_warn(s, "the chart never names the event %s, so it carries no payload", name);
    return SCRIPT_OK;
}

static void say_dropped(script *s, const line_event *given)
{
    if (s->options.json)
        return;
    wile__text_add(&s->out, "  dropped: ");
    if (wile_is_done(&s->env, s->chart, s->brain)) {
        wile__text_add(&s->out, "the machine has finished");
    } else if (given->question.event != WILE_EVENT_UNNAMED) {
        wile__text_add(&s->out, "no transition takes it");
    } else {
        wile__suggestion suggestion = {.wrong = wile__text_string(&given->name)};
        wile__suggest_events(s->chart, &suggestion);
        wile__text_add(&s->out, "the chart never names it");
        wile__text_suggestion(&s->out, &suggestion, NULL);
    }
    script_say(s, "\n");
}

static const char *outcome_of(wile_status status)
{
    return status == WILE_DROPPED    ? "dropped"
           : status == WILE_DEFERRED ? "deferred"
           : status == WILE_OK       ? "taken"
                                     : NULL;
}

script_result script_send(script *s)
{
    line_event given = {0};
    const wile_question *event = &given.question;
    script_result result = read_event(s, &given);
    if (result == SCRIPT_OK) {
        script_say_line(s);
        script_trace_clear(&s->trace);
        wile_status status =
            wile_send(&s->env, s->chart, s->brain, event->event, event->payload, event->size);
        if (status == WILE_DROPPED)
            say_dropped(s, &given);
        if (status == WILE_DEFERRED)
            script_say(s, "  deferred\n");
        script_say_trace(s, status);
        result = script_end_step(s, status, outcome_of(status));
        if (status >= 0)
            script_twin_offer(s, event);
    }
    free_event(&given);
    return result;
}

typedef struct verdicts {
    script *s;
    json_t *array;
    int count;
} verdicts;

static const char *name_of(wile_reason reason)
{
    static const char *const names[] = {"fires",
                                        "guard-false",
                                        "too-soon",
                                        "cooling",
                                        "not-held",
                                        "outranked",
                                        "deferred",
                                        "other-trigger",
                                        "no-merit",
                                        "undecided",
                                        [WILE_WHY_FROZEN] = "frozen",
                                        [WILE_WHY_SPENT] = "spent",
                                        [WILE_WHY_REPEATS] = "repeats"};
    return (size_t)reason < WILE_COUNT(names) && names[reason] ? names[reason] : "other";
}

static void take_verdict(void *user, const wile_verdict *verdict)
{
    verdicts *list = user;
    list->count++;
    script_say(list->s, "  %s: %s\n", verdict->subject, verdict->text);
    if (list->array)
        list->s->out_of_memory |=
            json_array_append_new(list->array,
                                  json_pack("{ssssss}", "subject", verdict->subject, "reason",
                                            name_of(verdict->reason), "text", verdict->text)) != 0;
}

script_result script_why(script *s)
{
    line_event given = {.question = {.event = WILE_EVENT_TICK}};
    bool is_tick = s->word_count == 1 ||
                   (s->word_count == 2 && (strcmp(s->words[1], "wile.tick") == 0 ||
                                           !wile__duration_parse(s->words[1], &given.question.dt)));
    script_result result = is_tick ? SCRIPT_OK : read_event(s, &given);
    if (result == SCRIPT_OK) {
        script_say_line(s);
        verdicts list = {s, s->options.json ? json_array() : NULL, 0};
        wile_status status =
            wile_why(&s->env, s->chart, s->brain, &given.question, take_verdict, &list);
        if (status >= 0 && !list.count)
            script_say(s, wile_is_done(&s->env, s->chart, s->brain)
                              ? "  the machine has finished\n"
                              : "  no active state has a transition\n");
        json_t *object = script_object(s);
        script_put(s, object, "why", list.array);
        script_show(s, object);
        result = status < 0 ? script_fail_with(s, &s->env.error) : SCRIPT_OK;
    }
    free_event(&given);
    return result;
}
