#include "session.h"

#include "base/number.h"
#include "page/page_json.h"
#include "watch.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <wile/machine.h>
#include <wile/view.h>

/* A session is read again for each piece of news, and run again for each edit. */
enum { LARGEST_SESSION = 1 << 20, MOST_TICKS = 1000, MOST_PROBLEMS = 20 };

static bool starts_with(const char *line, const char *start)
{
    return strncmp(line, start, strlen(start)) == 0;
}

static bool hear(void *user, const void *bytes, size_t size)
{
    return wile__text_write(&((live_session *)user)->said, bytes, size);
}

/* The script is no file, so its places mean nothing to the user. */
static void hear_complaint(void *user, const wile_diagnostic *diagnostic)
{
    live_add_problem(
        ((live_session *)user)->complaints,
        &(wile_diagnostic){.is_error = diagnostic->is_error, .text = diagnostic->text});
}

/* ---- The test ---- */

static void flush_ticks(const live_session *session, wile__text *test)
{
    if (session->ticks.count)
        wile__text_printf(test, "tick %s x%" PRIu64 "\n", wile__text_string(&session->ticks.length),
                          session->ticks.count);
}

static void add_to_test(live_session *session, const char *line)
{
    flush_ticks(session, &session->test);
    session->ticks.count = 0;
    wile__text_printf(&session->test, "%s\n", line);
}

/* `line` is as live_session_tick wrote it. */
static void add_ticks_to_test(live_session *session, const char *line)
{
    const char *length = line + strlen("tick ");
    size_t size = strcspn(length, " ");
    wile__text *last = &session->ticks.length;
    if (size != last->length || memcmp(length, wile__text_string(last), size) != 0) {
        flush_ticks(session, &session->test);
        session->ticks.count = 0;
        wile__text_clear(last);
        wile__text_append(last, length, size);
    }
    session->ticks.count += strtoull(length + size + strlen(" x"), NULL, 10);
}

/* Adds an expectation if the active leaves have changed, or if it is wanted in any case. */
static void expect_leaves(live_session *session, bool in_any_case)
{
    const wile_chart *chart = session->chart;
    wile__text line = {0};
    wile__text_add(&line, "expect");
    for (int i = 1; i < wile_view_chart(chart)->state_count; i++) {
        const wile_state_info *state = wile_view_state(chart, i);
        bool is_leaf = state->kind == WILE_KIND_LEAF || state->kind == WILE_KIND_FINAL;
        if (is_leaf &&
            wile_is_active(script_env(session->runner), chart, script_agent(session->runner), i)) {
            wile__text_add(&line, " ");
            wile__text_word(&line, state->label);
        }
    }
    if (in_any_case || strcmp(wile__text_string(&line), wile__text_string(&session->leaves)) != 0)
        add_to_test(session, wile__text_string(&line));
    session->test.failed |= line.failed;
    wile__text_free(&session->leaves);
    session->leaves = line;
}

/* ---- Running ---- */

/* Each text is listed once, since play may break a property on every line. */
static void note_problem(live_session *session, bool is_error, const char *text)
{
    for (size_t i = 0; i < json_array_size(session->problems); i++)
        if (strcmp(live_string(json_array_get(session->problems, i), "text"), text) == 0)
            return;
    if (json_array_size(session->problems) < MOST_PROBLEMS)
        live_add_problem(session->problems, &(wile_diagnostic){.is_error = is_error, .text = text});
}

/* Returns false for a line that was refused, and so did nothing. One that ran and then failed, as
 * by breaking a property, stays in the test, which then fails in the same way. */
static bool feed_line(live_session *session, const char *line)
{
    size_t recorded = session->feed.bytes.length;
    wile__text_clear(&session->said);
    json_array_clear(session->complaints);
    script_feed(session->runner, line, strlen(line));
    script_feed(session->runner, "\n", 1);
    const char *error = live_first_error(session->complaints);
    if (error && session->feed.bytes.length == recorded)
        return false;
    if (error)
        note_problem(session, true, error);
    session->has_failed |= error != NULL;
    if (starts_with(line, "tick "))
        add_ticks_to_test(session, line);
    else if (*line && !starts_with(line, "why"))
        add_to_test(session, line);
    expect_leaves(session, starts_with(line, "send "));
    return true;
}

static void end_run(live_session *session)
{
    wile_recorder_destroy(session->recorder);
    script_destroy(session->runner);
    json_decref(session->problems);
    json_decref(session->complaints);
    wile__text_free(&session->test);
    wile__text_free(&session->leaves);
    session->recorder = NULL;
    session->runner = NULL;
    session->problems = session->complaints = NULL;
    session->ticks.count = 0;
    session->has_failed = false;
}

static bool start_run(live_session *session)
{
    live_feed_restart(&session->feed);
    session->problems = json_array();
    session->complaints = json_array();
    session->runner =
        script_create(session->chart, &(script_options){.name = "session",
                                                        .seed = session->seed,
                                                        .interactive = true,
                                                        .no_files = true,
                                                        .max_ticks = MOST_TICKS,
                                                        .write = hear,
                                                        .on_diagnostic = hear_complaint,
                                                        .user = session});
    if (!session->runner)
        return false;
    wile_recorder_options options = {
        .write = wile__text_write, .user = &session->feed.bytes, .max_agents = 1};
    session->recorder = wile_recorder_create(script_env(session->runner), &options);
    const char *name = wile_view_chart(session->chart)->name;
    if (wile_recorder_attach(session->recorder, session->chart, script_agent(session->runner),
                             *name ? name : "agent") < 0)
        return false;
    if (session->seed)
        wile__text_printf(&session->test, "seed %" PRIu64 "\n", session->seed);
    feed_line(session, "");
    return true;
}

/* A line that this chart refuses is kept, since the next edit may bring back what it names. */
static bool run_again(live_session *session)
{
    if (!start_run(session)) {
        end_run(session);
        return false;
    }
    for (size_t at = 0; at < session->lines.length; at += strlen(session->lines.bytes + at) + 1) {
        const char *line = session->lines.bytes + at;
        if (feed_line(session, line))
            continue;
        char note[1024];
        wile__text text = wile__text_fixed(note, sizeof note);
        wile__text_printf(&text, "`%s` is left out of the session: %s", line,
                          live_first_error(session->complaints));
        note_problem(session, false, note);
    }
    return true;
}

static void *agent_is_brain(const wile_env *env, const wile_chart *chart, const void *agent)
{
    (void)env;
    (void)chart;
    return (void *)agent;
}

/* A picture reaches the page in a recording, here of an agent that was never started. */
static bool feed_picture(live_session *session)
{
    live_feed_restart(&session->feed);
    wile_env env = {.find_brain = agent_is_brain};
    wile_recorder_options options = {
        .write = wile__text_write, .user = &session->feed.bytes, .max_agents = 1};
    wile_recorder *recorder = wile_recorder_create(&env, &options);
    void *brain = calloc(1, wile_view_chart(session->chart)->brain_size);
    bool is_fed = brain && wile_recorder_attach(recorder, session->chart, brain, "agent") >= 0;
    wile_recorder_destroy(recorder);
    free(brain);
    return is_fed;
}

bool live_session_load(live_session *session, wile_chart *chart)
{
    end_run(session);
    wile_chart_destroy(session->chart);
    session->chart = chart;
    return wile_view_chart(chart)->runnable ? run_again(session) : feed_picture(session);
}

bool live_session_clear(live_session *session)
{
    end_run(session);
    wile__text_free(&session->lines);
    return run_again(session);
}

void live_session_free(live_session *session)
{
    end_run(session);
    wile_chart_destroy(session->chart);
    live_feed_free(&session->feed);
    wile__text_free(&session->lines);
    wile__text_free(&session->said);
    wile__text_free(&session->ticks.length);
}

/* ---- Answers ---- */

static json_t *run_and_keep(live_session *session, const char *line)
{
    bool is_kept = !starts_with(line, "why");
    if (is_kept && session->feed.bytes.length + session->lines.length > LARGEST_SESSION)
        return live_refuse("the session has reached its limit of %d MiB; save it, and restart",
                           LARGEST_SESSION >> 20);
    if (!feed_line(session, line))
        return live_refuse("%s", live_first_error(session->complaints));
    if (is_kept)
        wile__text_append(&session->lines, line, strlen(line) + 1);
    if (session->lines.failed || session->test.failed || session->feed.bytes.failed)
        return NULL;
    return json_pack("{so sb}", "said", wile__page_string(wile__text_string(&session->said)),
                     "failed", live_first_error(session->complaints) != NULL);
}

json_t *live_session_run(live_session *session, const char *line)
{
    bool is_known = starts_with(line, "send ") || starts_with(line, "set ") ||
                    starts_with(line, "finish ") || starts_with(line, "why ");
    if (!is_known || strpbrk(line, "\r\n"))
        return live_refuse("give one line that starts with send, set, finish or why");
    return run_and_keep(session, line);
}

json_t *live_session_tick(live_session *session, const char *length, json_int_t count)
{
    wile_time parsed = 0;
    if (strpbrk(length, " \t\r\n") || wile__duration_parse(length, &parsed))
        return live_refuse("`%s` is no length for a tick; write it as in 16ms", length);
    if (count < 1 || count > MOST_TICKS)
        return live_refuse("ask for 1 to %d ticks at a time", MOST_TICKS);
    wile__text line = {0};
    wile__text_printf(&line, "tick %s x%d", length, (int)count);
    json_t *answer = line.failed ? NULL : run_and_keep(session, line.bytes);
    wile__text_free(&line);
    return answer;
}

json_t *live_session_test(live_session *session)
{
    wile__text test = {0};
    wile__text_add(&test, wile__text_string(&session->test));
    flush_ticks(session, &test);
    if (session->ticks.count)
        wile__text_printf(&test, "%s\n", wile__text_string(&session->leaves));
    json_t *answer =
        test.failed ? NULL
                    : json_pack("{so sb}", "script", wile__page_string(wile__text_string(&test)),
                                "failed", session->has_failed);
    wile__text_free(&test);
    return answer;
}
