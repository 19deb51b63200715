/* A page may ask for:
 *
 *     news     have, revision                       the feed, and SimulationNews in simulation.js
 *     run      line                                 send, set, finish or why, as in a script
 *     tick     length, count
 *     restart
 *     test                                          the session as a script
 *     edit     revision, file, row, column, words   rewrites a cell of the table */
#include "simulation.h"

#include "host/file.h"
#include "inputs.h"
#include "page/page_json.h"
#include "session.h"
#include "table.h"
#include "watch.h"

#include <stdlib.h>
#include <string.h>
#include <wile/view.h>

enum { POLLS_BETWEEN_LOOKS = 10 };

typedef struct simulation {
    const char *path;
    live_loader *loader;
    live_watch watch;
    live_session session;
    int revision; /* counts the loads */
    int polls;
} simulation;

/* A chart with errors leaves the session on the last good one. Until there is one, a chart that can
 * only be drawn is better than no picture. */
static bool load(simulation *sim)
{
    live_watch_free(&sim->watch);
    sim->revision++;
    if (!live_watch_load(&sim->watch, sim->path, sim->loader, NULL))
        return false;
    wile_chart *chart = sim->watch.chart;
    if (!chart || (sim->session.runner && !wile_view_chart(chart)->runnable))
        return true;
    sim->watch.chart = NULL;
    return live_session_load(&sim->session, chart);
}

static void poll_files(void *self)
{
    simulation *sim = self;
    sim->polls = (sim->polls + 1) % POLLS_BETWEEN_LOOKS;
    if (!sim->polls && live_watch_is_stale(&sim->watch))
        load(sim);
}

/* ---- News ---- */

static json_t *files_json(const live_watch *watch)
{
    json_t *files = json_array();
    for (int i = 0; i < watch->file_count; i++)
        json_array_append_new(files,
                              json_pack("{so so}", "path", wile__page_string(watch->files[i].path),
                                        "rows", live_table(&watch->files[i])));
    return files;
}

/* What changes only with the files is left out for a page that has their revision. */
static json_t *tell_news(simulation *sim, const json_t *request)
{
    live_session *session = &sim->session;
    json_t *news = json_pack("{so si}", "feed", live_feed_news(&session->feed, sim->path, request),
                             "revision", sim->revision);
    if (live_count(request, "revision") != sim->revision) {
        json_object_set(news, "problems", sim->watch.problems);
        json_object_set_new(news, "onlyDraws", json_boolean(session->chart && !session->runner));
        json_object_set_new(news, "files", files_json(&sim->watch));
        if (session->runner)
            json_object_set_new(news, "inputs", live_inputs(session->chart));
    }
    if (session->runner) {
        json_object_set(news, "troubles", session->problems);
        json_object_set_new(news, "readings",
                            live_readings(script_env(session->runner), session->chart,
                                          script_agent(session->runner)));
    }
    return news;
}

/* ---- Edits ---- */

static json_t *refuse_as_stale(simulation *sim)
{
    if (live_watch_is_stale(&sim->watch))
        load(sim);
    return live_refuse("the file was saved meanwhile, so nothing was written; try again");
}

/* Writes only a draft that loads. The last thing before the write is to look for a newer save. */
static json_t *write_draft(simulation *sim, const live_file *draft)
{
    live_watch trial;
    json_t *answer = NULL;
    wile_report report;
    if (!live_watch_load(&trial, sim->path, sim->loader, draft))
        answer = NULL;
    else if (!trial.chart || live_first_error(trial.problems))
        answer =
            live_refuse("%s", live_first_error(trial.problems) ? live_first_error(trial.problems)
                                                               : "out of memory");
    else if (live_watch_is_stale(&sim->watch))
        answer = refuse_as_stale(sim);
    else if (wile__file_write(draft->path, draft->contents.bytes, draft->contents.length, &report) <
             0)
        answer = live_refuse("%s", report.text);
    else if (load(sim))
        answer = json_object();
    live_watch_free(&trial);
    return answer;
}

/* The page names a file by its place among the chart's own, and never by a path. */
static json_t *edit(simulation *sim, const json_t *request)
{
    json_int_t file = live_count(request, "file");
    const char *column = live_string(request, "column");
    const char *words = live_string(request, "words");
    if (live_count(request, "revision") != sim->revision)
        return refuse_as_stale(sim);
    if (file < 0 || file >= sim->watch.file_count || !column || !words)
        return live_refuse("an edit needs one of the chart's files, a row, a column and words");
    live_file draft = {.path = sim->watch.files[file].path};
    const char *cause = live_table_edit(&sim->watch.files[file], live_count(request, "row"), column,
                                        words, &draft.contents);
    json_t *answer = cause ? live_refuse("%s", cause) : write_draft(sim, &draft);
    wile__text_free(&draft.contents);
    return answer;
}

static json_t *answer(void *self, const char *ask, const json_t *request)
{
    simulation *sim = self;
    const char *line = live_string(request, "line");
    const char *length = live_string(request, "length");
    if (strcmp(ask, "news") == 0)
        return tell_news(sim, request);
    if (strcmp(ask, "edit") == 0)
        return edit(sim, request);
    if (!sim->session.runner)
        return live_refuse("there is no chart to run until its errors are mended");
    if (strcmp(ask, "run") == 0)
        return live_session_run(&sim->session, line ? line : "");
    if (strcmp(ask, "tick") == 0)
        return live_session_tick(&sim->session, length ? length : "", live_count(request, "count"));
    if (strcmp(ask, "test") == 0)
        return live_session_test(&sim->session);
    if (strcmp(ask, "restart") == 0)
        return live_session_clear(&sim->session) ? json_object() : NULL;
    return live_refuse("a simulation has no answer to \"%s\"", ask);
}

bool live_simulation_open(live_source *source, const char *path, live_loader *loader, uint64_t seed)
{
    simulation *sim = calloc(1, sizeof *sim);
    *source = (live_source){"simulation", sim, answer, poll_files};
    if (!sim)
        return false;
    sim->path = path;
    sim->loader = loader;
    sim->session.seed = seed;
    return load(sim);
}

void live_simulation_close(live_source *source)
{
    simulation *sim = source->self;
    if (!sim)
        return;
    live_session_free(&sim->session);
    live_watch_free(&sim->watch);
    free(sim);
}
