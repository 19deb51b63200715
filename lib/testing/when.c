/* Acting in a test: events and ticks. */
#include "testing/arguments.h"

#include "script/grammar/stand_ins.h"

#include <wile/why.h>

enum { MAX_TICKS = 10000000, MAX_CUT_TICKS = 10000 };

/* The verdicts are taken first, because afterwards the moment that they explain has passed. */
static bool offer(wile_test *test, const wile_question *question, const char *input)
{
    wile__harness *harness = wile__harness_of(test);
    if (harness->depth && !test->env.step_)
        wile__log_abandoned_call(harness);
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
    return status >= 0 ? wile__test_properties_hold(test)
                       : wile__failure(test, "%s", test->env.error.text);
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
    wile__harness *harness = wile__harness_of(test);
    wile__log_new_step(harness);
    for (int cut_ticks = 0; duration > 0 && !(until && *until);) {
        wile_time dt = duration < test->frame ? duration : test->frame;
        if (!tick_once(test, dt))
            return false;
        if (harness->dt < dt && ++cut_ticks > MAX_CUT_TICKS)
            return wile__failure(
                test, "over %d ticks were cut short; some timer is far shorter than a frame",
                MAX_CUT_TICKS);
        duration -= harness->dt < dt ? harness->dt : dt;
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

static bool when_ticks(wile_test *test, wile__lexer *words)
{
    wile__ticks ticks = {.dt = test->frame, .count = 1};
    char problem[512];
    wile__text text = wile__text_fixed(problem, sizeof problem);
    if (!wile__read_ticks(words, 1, MAX_TICKS, &ticks, &text))
        return wile__failure(test, "%s", problem);
    for (uint64_t i = 0; i < ticks.count; i++) {
        if (!tick_once(test, ticks.dt))
            return false;
    }
    return true;
}

static bool read_member(wile_test *test, const wile_event_info *event, wile__lexer *words,
                        unsigned char *payload)
{
    wile__setting member;
    if (!wile__word_read(test, words, &member))
        return false;
    if (!member.has_value)
        return wile__failure(test, "%s follows the event %s; write member=value", member.name,
                             event->name);
    wile__suggestion suggestion = {.wrong = member.name};
    return wile__store_member(event, payload, member.value, &suggestion) ||
           wile__word_unknown(test, "payload member", &suggestion, "declare it with WILE_PAYLOAD");
}

/* A misspelt event must not pass for one that the chart ignores. */
static bool unknown_event(wile_test *test, const char *name)
{
    wile__suggestion suggestion = {.wrong = name};
    wile__suggest(&suggestion, "tick");
    wile__suggest_events(test->chart, &suggestion);
    return wile__word_unknown(test, "event", &suggestion,
                              "to try one that the chart lacks, send WILE_EVENT_UNNAMED");
}

static bool when_event(wile_test *test, const char *name, wile__lexer *words, const char *input)
{
    int id = wile_event_id(test->chart, name);
    const wile_event_info *event = wile_view_event(test->chart, wile_find_event(test->chart, id));
    if (!event)
        return unknown_event(test, name);
    _Alignas(16) unsigned char payload[1024] = {0};
    if (event->payload_size > sizeof payload)
        return wile__failure(test, "the payload of %s is too large for words; send it by id", name);
    while (wile__lexer_has_word(words)) {
        if (!read_member(test, event, words, payload))
            return false;
    }
    wile_question question = {.event = id, .size = event->payload_size};
    question.payload = question.size ? payload : NULL;
    return offer(test, &question, input);
}

/* Whether a word follows that is no NAME=VALUE. */
static bool has_plain_word(wile__lexer ahead)
{
    char unused[1024];
    wile__text word = wile__text_fixed(unused, sizeof unused);
    int equals = -1;
    return wile__lexer_has_word(&ahead) && (wile__lexer_next(&ahead, &word, &equals) || equals < 0);
}

/* Skips the `send` of a script's line. In `send damage=60` or alone, it is an event's own name. */
static void skip_send(wile__lexer *words)
{
    wile__lexer after = *words;
    if (wile__take_keyword(&after, "send") && has_plain_word(after))
        *words = after;
}

/* With no state after it, `finish` is an event of that name. */
static bool take_finish(wile__lexer *words)
{
    wile__lexer after = *words;
    if (!wile__take_keyword(&after, "finish") || !has_plain_word(after))
        return false;
    *words = after;
    return true;
}

static bool when_finished(wile_test *test, wile__lexer *words, const char *input)
{
    wile__finishing finishing;
    char problem[1024];
    wile__text text = wile__text_fixed(problem, sizeof problem);
    if (!wile__read_finishing(words, &finishing, &text))
        return wile__failure(test, "%s", problem);
    wile__harness *harness = wile__harness_of(test);
    harness->input = input;
    wile_status status = wile_finish_state(&test->env, test->chart, test->agent, finishing.state,
                                           *finishing.outcome ? finishing.outcome : NULL);
    harness->input = NULL;
    if (status == WILE_DROPPED)
        return wile__failure(test, "%s cannot finish: it is not active, or has completed already",
                             wile_view_state(test->chart, finishing.state)->label);
    return status >= 0 || wile__failure(test, "%s", test->env.error.text);
}

bool wile_test_when(wile_test *test, const char *when)
{
    if (!wile__test_ready(test, true))
        return false;
    wile__lexer words = wile__test_words(test, when);
    if (!wile__lexer_has_word(&words))
        return wile__failure(test, "the input is empty; name an event, or tick");
    when = words.at;
    wile__log_new_step(wile__harness_of(test));
    /* In quotes, "tick" is an event of that name. */
    if (wile__take_keyword(&words, "tick"))
        return when_ticks(test, &words);
    if (take_finish(&words))
        return when_finished(test, &words, when);
    skip_send(&words);
    wile__setting event;
    if (!wile__word_read(test, &words, &event))
        return false;
    if (event.has_value)
        return wile__failure(test, "%s is no input; name an event, or tick", when);
    return when_event(test, event.name, &words, when);
}
