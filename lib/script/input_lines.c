/* The lines that drive the agent or ask about it: send, tick, set and why. */
#include "script/context.h"

#include "base/number.h"
#include "base/report.h"
#include "host/value.h"
#include "script/twin.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <wile/machine.h>
#include <wile/why.h>

/* Ends a line that has a trace. `outcome` is a word on what became of an event, or NULL. */
static script_result end_step(script *s, wile_status status, const char *outcome)
{
    json_t *object = script_object(s);
    script_put(s, object, "trace", script_json_items(s));
    if (outcome)
        script_put(s, object, "outcome", json_string(outcome));
    if (status < 0)
        script_put(s, object, "error",
                   json_string(status == WILE_ERROR_RUNAWAY      ? "runaway"
                               : status == WILE_ERROR_QUEUE_FULL ? "queue-full"
                                                                 : "other"));
    script_show_active(s, object);
    if (status < 0)
        return script_fail_with(s, &s->env.error);
    if (s->trace.too_long)
        return script_fail(s, SCRIPT_LIMIT,
                           "this line's trace passes the limit of 16 million items, or 16 MiB of "
                           "logs; use several lines");
    return SCRIPT_OK;
}

/* The trace of a runaway is a thousand microsteps long, and its error names the cycle. */
static void say_trace(script *s, wile_status status)
{
    if (status == WILE_ERROR_RUNAWAY)
        return;
    script_say_items(s, "", 0, s->trace.count);
    script_say_logs(s);
}

script_result script_start(script *s)
{
    int word_count = s->word_count;
    s->word_count = 0;
    s->started = s->fresh = true;
    s->clock = 0;
    memset(s->answers, 0, (size_t)s->info->predicate_count * sizeof *s->answers);
    script_say_line(s);
    script_trace_clear(&s->trace);
    wile_start_options options = {.seed = s->options.seed};
    wile_status status = wile_start_with(&s->env, s->chart, s->brain, &options);
    say_trace(s, status);
    script_result result = end_step(s, status, NULL);
    s->word_count = word_count;
    if (status >= 0)
        script_twin_start(s);
    return result;
}

static script_result read_value(script *s, const char *name, const char *word, double *value)
{
    const char *cause = wile__value_parse(word, value);
    return cause ? script_fail(s, SCRIPT_BAD_INPUT, "%s cannot be %s: %s", name, word, cause)
                 : SCRIPT_OK;
}

static script_result read_member(script *s, const wile_event_info *event, char *word,
                                 unsigned char *payload)
{
    char *equals = strchr(word, '=');
    if (!equals || equals == word)
        return script_fail(s, SCRIPT_BAD_INPUT,
                           "%s is not NAME=VALUE; write a payload as in damage=60", word);
    *equals = '\0';
    double value = 0;
    script_result result = read_value(s, word, equals + 1, &value);
    wile__suggestion suggestion = {.wrong = word};
    bool is_read = false;
    for (int i = 0; event && i < event->member_count; i++) {
        const wile_payload_info *member = &event->members[i];
        wile__suggest(&suggestion, member->name);
        if (strcmp(member->name, word) == 0) {
            wile__value_store(member->type, payload + member->offset, value);
            is_read = true;
        }
    }
    if (!is_read && result == SCRIPT_OK) {
        char hint[128];
        wile__text text = wile__text_fixed(hint, sizeof hint);
        wile__text_suggestion(&text, &suggestion, NULL);
        script_warn(s, "the chart never reads _event.data.%s of this event%s", word, hint);
    }
    *equals = '=';
    return result;
}

/* Reads EVENT [NAME=VALUE...]. The caller frees *payload. A member left out is NaN. */
static script_result read_event(script *s, wile_question *question, unsigned char **payload)
{
    if (strcmp(s->words[1], "wile.tick") == 0)
        return script_fail(s, SCRIPT_BAD_INPUT,
                           "wile.tick is no event to send; give a duration, as in: tick 100ms");
    question->event = wile_event_id(s->chart, s->words[1]);
    const wile_event_info *event =
        wile_view_event(s->chart, wile_find_event(s->chart, question->event));
    if (event && event->payload_size && s->word_count > 2) {
        question->size = event->payload_size;
        question->payload = *payload = calloc(1, event->payload_size);
        if (!*payload)
            return script_fail(s, SCRIPT_BAD_INPUT, "out of memory");
        for (int i = 0; i < event->member_count; i++)
            wile__value_store(event->members[i].type, *payload + event->members[i].offset, NAN);
    }
    if (!event && s->word_count > 2) {
        script_warn(s, "the chart never names the event %s, so it carries no payload", s->words[1]);
        return SCRIPT_OK;
    }
    script_result result = SCRIPT_OK;
    for (int i = 2; i < s->word_count && result == SCRIPT_OK; i++)
        result = read_member(s, *payload ? event : NULL, s->words[i], *payload);
    return result;
}

static void say_dropped(script *s, int event)
{
    if (s->options.json)
        return;
    wile__text_add(&s->out, "  dropped: ");
    if (wile_is_done(&s->env, s->chart, s->brain)) {
        wile__text_add(&s->out, "the machine has finished");
    } else if (event != WILE_EVENT_UNNAMED) {
        wile__text_add(&s->out, "no transition takes it");
    } else {
        wile__suggestion suggestion = {.wrong = s->words[1]};
        for (int i = 0; i < s->info->event_count; i++)
            wile__suggest(&suggestion, wile_view_event(s->chart, i)->name);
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
    wile_question event = {0};
    unsigned char *payload = NULL;
    script_result result = read_event(s, &event, &payload);
    if (result == SCRIPT_OK) {
        script_say_line(s);
        script_trace_clear(&s->trace);
        wile_status status =
            wile_send(&s->env, s->chart, s->brain, event.event, payload, event.size);
        if (status == WILE_DROPPED)
            say_dropped(s, event.event);
        if (status == WILE_DEFERRED)
            script_say(s, "  deferred\n");
        say_trace(s, status);
        result = end_step(s, status, outcome_of(status));
        if (status >= 0)
            script_twin_offer(s, &event);
    }
    free(payload);
    return result;
}

/* Neighbouring ticks that did the same, which are shown as one line. */
typedef struct streak {
    size_t first, end;
    wile_time from, to;
    uint64_t count;
} streak;

static void say_streak(script *s, streak *same)
{
    if (same->count && same->first < same->end) {
        char prefix[128];
        wile__text text = wile__text_fixed(prefix, sizeof prefix);
        wile__text_add(&text, " at ");
        wile__text_duration(&text, same->from);
        if (same->count > 1) {
            wile__text_add(&text, " to ");
            wile__text_duration(&text, same->to);
            wile__text_printf(&text, ", %" PRIu64 " times", same->count);
        }
        wile__text_add(&text, ":");
        script_say_items(s, prefix, same->first, same->end);
    }
    same->count = 0;
}

/* Takes the tick whose items start at `first`. */
static void say_tick(script *s, streak *same, size_t first)
{
    const script_trace *trace = &s->trace;
    size_t length = trace->count - first;
    if (!same->count || length != same->end - same->first ||
        (length &&
         memcmp(trace->items + first, trace->items + same->first, length * sizeof(int)) != 0)) {
        say_streak(s, same);
        *same = (streak){.first = first, .end = trace->count, .from = s->clock};
    }
    same->to = s->clock;
    same->count++;
    if (trace->logs.length) {
        say_streak(s, same);
        script_say_logs(s);
    }
}

/* Reads DURATION [xN], where a space may come before the unit. */
static script_result read_ticks(script *s, wile_time *dt, uint64_t *count)
{
    const char *last = s->words[s->word_count - 1];
    bool repeats = s->word_count > 2 && (*last == 'x' || *last == 'X');
    int end = s->word_count - repeats;
    if (end > 3 || (end == 3 && strchr("0123456789", s->words[2][0])))
        return script_fail(s, SCRIPT_BAD_INPUT,
                           "write a duration and any count as in: tick 100ms x10");
    char duration[256];
    wile__text text = wile__text_fixed(duration, sizeof duration);
    wile__text_printf(&text, "%s%s%s", s->words[1], end == 3 ? " " : "",
                      end == 3 ? s->words[2] : "");
    const char *cause = wile__duration_parse(duration, dt);
    if (cause)
        return script_fail(s, SCRIPT_BAD_INPUT, "cannot tick for %s: %s", duration, cause);
    *count = 1;
    if (repeats && (!wile__whole_parse(last + 1, count) || *count > s->options.max_ticks))
        return script_fail(s, SCRIPT_BAD_INPUT,
                           "%s is not a count of ticks: a whole number up to the limit of %" PRIu64,
                           last, s->options.max_ticks);
    return SCRIPT_OK;
}

script_result script_tick(script *s)
{
    wile_time dt = 0;
    uint64_t count = 0;
    script_result result = read_ticks(s, &dt, &count);
    if (result != SCRIPT_OK)
        return result;
    script_say_line(s);
    script_trace_clear(&s->trace);
    wile_status status = WILE_OK;
    streak same = {0};
    for (; count && status >= 0 && !s->trace.too_long && !s->stopped; count--) {
        size_t first = s->trace.count;
        s->clock = s->clock < WILE_TIME_MAX - dt ? s->clock + dt : WILE_TIME_MAX;
        status = wile_tick(&s->env, s->chart, s->brain, dt);
        if (!s->options.json && status != WILE_ERROR_RUNAWAY)
            say_tick(s, &same, first);
        if (status >= 0)
            script_twin_offer(s, &(wile_question){.event = WILE_EVENT_TICK, .dt = dt});
    }
    say_streak(s, &same);
    return end_step(s, status, NULL);
}

static script_result unknown_name(script *s, const char *name)
{
    wile__suggestion suggestion = {.wrong = name};
    for (int i = 0; i < s->info->variable_count; i++)
        wile__suggest(&suggestion, wile_view_variable(s->chart, i)->name);
    for (int i = 0; i < s->info->predicate_count; i++)
        wile__suggest(&suggestion, wile_view_predicate(s->chart, i));
    char hint[128];
    wile__text text = wile__text_fixed(hint, sizeof hint);
    wile__text_suggestion(&text, &suggestion, NULL);
    return script_fail(s, SCRIPT_BAD_INPUT, "the chart has no variable or predicate named %s%s",
                       name, hint);
}

script_result script_set(script *s)
{
    const char *name = s->words[1];
    size_t length = strlen(name);
    length -= length > 2 && strcmp(name + length - 2, "()") == 0 ? 2 : 0;
    int variable = wile_find_variable(s->chart, name);
    int predicate = script_find_predicate(s, name, length);
    if (variable < 0 && predicate < 0)
        return unknown_name(s, name);
    double value = 0;
    script_result result = read_value(s, name, s->words[2], &value);
    if (result != SCRIPT_OK)
        return result;
    script_say_line(s);
    if (predicate >= 0)
        s->answers[predicate] = value < 0 || value > 0;
    if (variable >= 0 && wile_variable_set(&s->env, s->chart, s->brain, variable, value) < 0)
        return script_fail_with(s, &s->env.error);
    if (variable >= 0)
        script_twin_set(s, variable, value);
    return SCRIPT_OK;
}

typedef struct verdicts {
    script *s;
    json_t *array;
    int count;
} verdicts;

static void take_verdict(void *user, const wile_verdict *verdict)
{
    static const char *const reasons[] = {"fires",    "guard-false", "too-soon", "cooling",
                                          "not-held", "outranked",   "deferred", "other-trigger",
                                          "no-merit", "undecided"};
    verdicts *list = user;
    list->count++;
    script_say(list->s, "  %s: %s\n", verdict->subject, verdict->text);
    if (list->array)
        list->s->out_of_memory |=
            json_array_append_new(list->array,
                                  json_pack("{ssssss}", "subject", verdict->subject, "reason",
                                            reasons[verdict->reason], "text", verdict->text)) != 0;
}

script_result script_why(script *s)
{
    wile_question question = {.event = WILE_EVENT_TICK};
    unsigned char *payload = NULL;
    bool is_tick = s->word_count == 1 ||
                   (s->word_count == 2 && (strcmp(s->words[1], "wile.tick") == 0 ||
                                           !wile__duration_parse(s->words[1], &question.dt)));
    script_result result = is_tick ? SCRIPT_OK : read_event(s, &question, &payload);
    if (result == SCRIPT_OK) {
        script_say_line(s);
        verdicts list = {s, s->options.json ? json_array() : NULL, 0};
        wile_status status = wile_why(&s->env, s->chart, s->brain, &question, take_verdict, &list);
        if (status >= 0 && !list.count)
            script_say(s, wile_is_done(&s->env, s->chart, s->brain)
                              ? "  the machine has finished\n"
                              : "  no active state has a transition\n");
        json_t *object = script_object(s);
        script_put(s, object, "why", list.array);
        script_show(s, object);
        result = status < 0 ? script_fail_with(s, &s->env.error) : SCRIPT_OK;
    }
    free(payload);
    return result;
}
