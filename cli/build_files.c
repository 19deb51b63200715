#include "build_files.h"

#include "host/file.h"
#include "host/replace.h"
#include "io.h"

#include <errno.h>
#include <string.h>

/* A checkout may have turned the line ends into CRLF. */
static bool same_contents(const wile__text *saved, const wile__text *fresh)
{
    size_t at = 0;
    for (size_t i = 0; i < fresh->length; i++, at++) {
        if (fresh->bytes[i] == '\n' && at < saved->length && saved->bytes[at] == '\r')
            at++;
        if (at >= saved->length || saved->bytes[at] != fresh->bytes[i])
            return false;
    }
    return at == saved->length;
}

int cli_check_output(const char *path, const char *what, const char *chart_path,
                     const wile__text *fresh)
{
    FILE *file = wile__open_to_read(path);
    bool is_missing = !file && errno == ENOENT;
    if (file)
        (void)fclose(file);
    wile__text saved = {0};
    wile_report report;
    int status = CLI_OK;
    if (!is_missing && wile__file_read(path, (size_t)1 << 30, &saved, &report) < 0) {
        status = cli_fail(&report);
    } else if (is_missing || !same_contents(&saved, fresh)) {
        (void)fprintf(stderr, "%s: error: %s %s of %s; run the same command without --check\n",
                      path, is_missing ? "there is no such" : "this is a stale", what, chart_path);
        status = CLI_FINDINGS;
    }
    wile__text_free(&saved);
    return status;
}

int cli_update_output(const char *path, const wile__text *fresh)
{
    wile__text saved = {0};
    bool is_current = wile__file_read(path, (size_t)1 << 30, &saved, NULL) == WILE_OK &&
                      same_contents(&saved, fresh);
    wile__text_free(&saved);
    return is_current ? CLI_OK : cli_output(path, fresh->bytes, fresh->length);
}

static void add_make_path(wile__text *rule, const char *path)
{
    for (const char *at = path; *at; at++) {
        wile__text_add(rule, *at == ' ' || *at == '#' ? "\\" : *at == '$' ? "$" : "");
        wile__text_append(rule, at, 1);
    }
}

int cli_write_depfile(const cli_args *args)
{
    wile__text rule = {0};
    add_make_path(&rule, cli_value(args, "output"));
    wile__text_add(&rule, ":");
    const char *input = args->operands[0];
    for (int n = 0; input; input = cli_nth_imported_file(n++)) {
        wile__text_add(&rule, " ");
        add_make_path(&rule, input);
    }
    wile__text_add(&rule, "\n");
    int status = rule.failed ? cli_out_of_memory()
                             : cli_output(cli_value(args, "depfile"), rule.bytes, rule.length);
    wile__text_free(&rule);
    return status;
}
