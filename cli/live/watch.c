#include "watch.h"

#include "formats/text/document.h"
#include "host/file.h"
#include "host/replace.h"
#include "page/page_json.h"

#include <wile/check.h>
#include <wile/scxml.h>
#include <wile/view.h>

/* The queues are as long as those of `wile run`. */
enum { QUEUE_CAPACITY = 256, MOST_PROBLEMS = 200 };

typedef struct loading {
    live_watch *watch;
    const live_file *draft;
} loading;

void live_add_problem(void *problems, const wile_diagnostic *diagnostic)
{
    if (json_array_size(problems) >= MOST_PROBLEMS &&
        (!diagnostic->is_error || live_first_error(problems)))
        return;
    /* clang-format off */
    json_array_append_new(problems, json_pack("{sb so si so so so}",
                                              "isError", diagnostic->is_error,
                                              "file", wile__page_string(diagnostic->file),
                                              "line", diagnostic->line,
                                              "text", wile__page_string(diagnostic->text),
                                              "rule", wile__page_string(diagnostic->rule),
                                              "excerpt", wile__page_string(diagnostic->excerpt)));
    /* clang-format on */
}

const char *live_first_error(const json_t *problems)
{
    for (size_t i = 0; i < json_array_size(problems); i++) {
        const json_t *problem = json_array_get(problems, i);
        if (json_is_true(json_object_get(problem, "isError")))
            return live_string(problem, "text");
    }
    return NULL;
}

/* A pipe or a device would keep the server waiting, and cannot be read twice. */
static bool read_file(const char *path, wile__text *contents)
{
    wile_report report;
    return !wile__path_is_stream(path) &&
           wile__file_read(path, WILE_TEXT_MAX_SIZE, contents, &report) >= 0;
}

static bool read_and_keep(void *user, const char *path, wile_write_fn *write, void *sink)
{
    const loading *load = user;
    live_watch *watch = load->watch;
    live_file *files = wile__arena_grow(&watch->arena, watch->files, watch->file_count,
                                        &watch->file_capacity, sizeof *files);
    const char *kept = wile__arena_string(&watch->arena, path, strlen(path));
    if (!files || !kept)
        return false;
    watch->files = files;
    live_file *file = &files[watch->file_count++];
    *file = (live_file){.path = kept};
    if (load->draft && strcmp(load->draft->path, path) == 0)
        file->was_read = wile__text_write(&file->contents, load->draft->contents.bytes,
                                          load->draft->contents.length);
    else
        file->was_read = read_file(path, &file->contents);
    return file->was_read && write(sink, wile__text_string(&file->contents), file->contents.length);
}

static void forget_files(live_watch *watch)
{
    while (watch->file_count)
        wile__text_free(&watch->files[--watch->file_count].contents);
}

/* For a chart that cannot run, such as SCXML with scripts. Its errors have been heard. */
static void load_to_draw(live_watch *watch, const char *path, live_loader *loader,
                         wile_chart_load_options options)
{
    options.chart.on_diagnostic = NULL;
    options.chart.allow_unsupported = true;
    forget_files(watch);
    wile_report report;
    watch->chart = loader(path, &options, &report);
    /* One that could run was refused by the bindings, which is an error like any other. */
    if (watch->chart && wile_view_chart(watch->chart)->runnable) {
        wile_chart_destroy(watch->chart);
        watch->chart = NULL;
    }
}

bool live_watch_load(live_watch *watch, const char *path, live_loader *loader,
                     const live_file *draft)
{
    *watch = (live_watch){.problems = json_array()};
    loading load = {watch, draft};
    wile_chart_load_options options = {.chart = {.on_diagnostic = live_add_problem,
                                                 .user = watch->problems,
                                                 .allow_unbound = true,
                                                 .min_capacity = QUEUE_CAPACITY},
                                       .read = read_and_keep,
                                       .user = &load,
                                       .scxml = wile_scxml_read};
    wile_report report;
    watch->chart = loader(path, &options, &report);
    wile_check_options lint = {.on_diagnostic = live_add_problem, .user = watch->problems};
    if (watch->chart)
        wile_check(watch->chart, &lint, NULL);
    else if (report.status == WILE_ERROR_INVALID)
        load_to_draw(watch, path, loader, options);
    else
        live_add_problem(watch->problems,
                         &(wile_diagnostic){.is_error = true, .text = report.text});
    return watch->problems && !watch->arena.failed;
}

void live_watch_free(live_watch *watch)
{
    forget_files(watch);
    wile_chart_destroy(watch->chart);
    json_decref(watch->problems);
    wile__arena_free(&watch->arena);
    *watch = (live_watch){0};
}

static bool has_changed(const live_file *file)
{
    wile__text now = {0};
    bool is_same =
        read_file(file->path, &now) == file->was_read && now.length == file->contents.length &&
        memcmp(wile__text_string(&now), wile__text_string(&file->contents), now.length) == 0;
    wile__text_free(&now);
    return !is_same;
}

bool live_watch_is_stale(const live_watch *watch)
{
    for (int i = 0; i < watch->file_count; i++)
        if (has_changed(&watch->files[i]))
            return true;
    return false;
}
