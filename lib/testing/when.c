/* Acting in a test: events and ticks. */
#include "testing/arguments.h"

#include "base/number.h"
#include "host/value.h"

#include <string.h>
#include <wile/why.h>

enum { MAX_TICKS = 10000000 };

/* The verdicts are taken first, because afterwards the moment that they explain has passed. */
static bool offer(wile_test *test, const wile_question *question, const char *input)
{
    wile__harness *harness = wile__harness_of(test);
    harness->has_verdicts = wile_why_text(&test->env, test->chart, test->agent, question,
                                          harness->verdicts, sizeof harness->verdicts) >= 0;
    harness->driving = true;
    harness->input = input;
    wile_status status = question->event == WILE_EVENT_TICK
                             ? wile_tick(&test->env, test->chart, test->agent, question->dt)
                             : wile_send(&test->env, test->chart, test->agent, question->event,
                                         question->payload, question->size);
    harness->driving = false;
    harness->input = NULL;
    return status >= 0 || wile__failure(test, "%s", test->env.error.text);
}

static bool tick_once(wile_test *test, wile_time dt)
{
    if (test->before_tick) {
        wile__harness *harness = wile__harness_of(test);
        harness->driving = true; /* what the game sends here belongs to the same step */
        test->before_tick(test, dt);
        harness->driving = false;
    }
    return offer(test, &(wile_question){.event = WILE_EVENT_TICK, .dt = dt}, NULL);
}

bool wile__test_run(wile_test *test, wile_time duration, const bool *until)
{
    if (duration < 0 || test->frame <= 0)
        return wile__failure(test, duration < 0 ? "the duration is negative"
                                                : "the test's frame must be longer than 0");
    /* `2` for two seconds would make a check that passes whatever the chart does. */
    if (duration > 0 && duration < WILE_MS(0.01) && duration < test->frame)
        return wile__failure(test, "the duration is %d nanoseconds; use WILE_MS or WILE_SECONDS",
                             (int)duration);
    if (duration / test->frame > MAX_TICKS)
        return wile__failure(test, "that is over %d ticks; set a longer frame", MAX_TICKS);
    wile__log_new_step(wile__harness_of(test));
    while (duration > 0 && !(until && *until)) {
        wile_time dt = duration < test->frame ? duration : test->frame;
        if (!tick_once(test, dt))
            return false;
        duration -= dt;
    }
    return true;
}

bool wile_test_advance(wile_test *test, wile_time duration)
{
    return wile__test_ready(test, true) && wile__test_run(test, duration, NULL);
}

bool wile_test_send(wile_test *test, int event, const void *payload, size_t size)
{
    if (!wile__test_ready(test, true))
        return false;
    if (event == WILE_EVENT_TICK)
        return wile__failure(test, "a tick cannot be sent; advance the time instead");
    wile__log_new_step(wile__harness_of(test));
    return offer(test, &(wile_question){.event = event, .payload = payload, .size = size}, NULL);
}

/* [DURATION] [xN] */
static bool when_ticks(wile_test *test, const char *cursor)
{
    wile_time dt = test->frame;
    uint64_t count = 1;
    for (wile__word word; wile__words_remain(&cursor);) {
        if (!wile__word_read(test, &cursor, &word))
            return false;
        const char *cause = NULL;
        if (word.has_value)
            cause = "write a tick as tick 100ms x3";
        else if (word.name[0] != 'x')
            cause = wile__duration_parse(word.name, &dt);
        else if (!wile__whole_parse(word.name + 1, &count) || count < 1 || count > MAX_TICKS)
            cause = "a count is a whole number from x1 to x10000000";
        if (cause)
            return wile__failure(test, "tick %s: %s", word.name, cause);
    }
    for (uint64_t i = 0; i < count; i++) {
        if (!tick_once(test, dt))
            return false;
    }
    return true;
}

static bool set_member(wile_test *test, const wile_event_info *event, const wile__word *word,
                       unsigned char *payload)
{
    if (!word->has_value)
        return wile__failure(test, "%s follows the event %s; write member=value", word->name,
                             event->name);
    wile__suggestion suggestion = {.wrong = word->name};
    for (int i = 0; i < event->member_count; i++) {
        const wile_payload_info *member = &event->members[i];
        if (!strcmp(member->name, word->name)) {
            wile__value_store(member->type, payload + member->offset, word->value);
            return true;
        }
        wile__suggest(&suggestion, member->name);
    }
    return wile__word_unknown(test, "payload member", &suggestion, "declare it with WILE_PAYLOAD");
}

/* A misspelt event must not pass for one that the chart ignores. */
static bool unknown_event(wile_test *test, const char *name)
{
    wile__suggestion suggestion = {.wrong = name};
    wile__suggest(&suggestion, "tick");
    for (int i = 0; i < wile_view_chart(test->chart)->event_count; i++)
        wile__suggest(&suggestion, wile_view_event(test->chart, i)->name);
    return wile__word_unknown(test, "event", &suggestion,
                              "to try one that the chart lacks, send WILE_EVENT_UNNAMED");
}

static bool when_event(wile_test *test, const char *name, const char *cursor, const char *input)
{
    int id = wile_event_id(test->chart, name);
    const wile_event_info *event = wile_view_event(test->chart, wile_find_event(test->chart, id));
    if (!event)
        return unknown_event(test, name);
    _Alignas(16) unsigned char payload[1024] = {0};
    if (event->payload_size > sizeof payload)
        return wile__failure(test, "the payload of %s is too large for words; send it by id", name);
    for (wile__word word; wile__words_remain(&cursor);) {
        if (!wile__word_read(test, &cursor, &word) || !set_member(test, event, &word, payload))
            return false;
    }
    wile_question question = {.event = id, .size = event->payload_size};
    question.payload = question.size ? payload : NULL;
    return offer(test, &question, input);
}

bool wile_test_when(wile_test *test, const char *when)
{
    if (!wile__test_ready(test, true))
        return false;
    if (!when || !wile__words_remain(&when))
        return wile__failure(test, "the input is empty; name an event, or tick");
    const char *cursor = when;
    wile__word word;
    if (!wile__word_read(test, &cursor, &word))
        return false;
    if (word.has_value)
        return wile__failure(test, "%s is no input; name an event, or tick", when);
    wile__log_new_step(wile__harness_of(test));
    /* In quotes, "tick" is an event of that name. */
    if (*when == 't' && !strcmp(word.name, "tick"))
        return when_ticks(test, cursor);
    return when_event(test, word.name, cursor, when);
}
