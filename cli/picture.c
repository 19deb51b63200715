#include "picture.h"

#include "base/number.h"
#include "host/file.h"
#include "io.h"

#include <string.h>

/* Graphviz and its font libraries keep memory from each layout. A build with sanitizers runs this
 * command to draw its diagrams, and must not fail for that. Only LeakSanitizer calls these. */
/* NOLINTBEGIN(bugprone-reserved-identifier): the sanitizer chooses the names */
const char *__lsan_default_suppressions(void)
{
    return "leak:libcairo\nleak:libfontconfig\nleak:libglib\nleak:libgvc\nleak:libgvplugin\n"
           "leak:libpango\n";
}

const char *__lsan_default_options(void)
{
    /* Its guess at the thread-local storage of Graphviz's plugins can crash it. */
    return "print_suppressions=0:intercept_tls_get_addr=0";
}
/* NOLINTEND(bugprone-reserved-identifier) */

static int read_format(const cli_args *args, wile_viz_format *format)
{
    const char *path = cli_value(args, "output");
    const char *asked = cli_value(args, "format");
    *format = wile_viz_format_of(asked ? asked : path);
    if (!*format && !asked && path && strchr(wile__last_part(path), '.'))
        return cli_misuse(
            args,
            "cannot tell a format from the name %s; end it in .svg, .png, .pdf, .dot, "
            ".mmd or .puml, or give -T",
            path);
    *format = *format ? *format : WILE_VIZ_DOT;
    if (!cli_has(args, "placed"))
        return CLI_OK;
    if (*format != WILE_VIZ_DOT)
        return cli_misuse(args, "--placed is a form of DOT, and goes with no other format");
    *format = WILE_VIZ_PLACED_DOT;
    return CLI_OK;
}

static int read_aspect(const cli_args *args, float *aspect)
{
    const char *given = cli_value(args, "aspect");
    if (!given)
        return CLI_OK;
    double width = 0;
    double height = 0;
    const char *colon = given + wile__number_scan(given, &width);
    bool is_whole = *colon == ':' && colon[1 + wile__number_scan(colon + 1, &height)] == '\0';
    if (!is_whole || !(height > 0 && width / height >= 0.01 && width / height <= 100))
        return cli_misuse(args,
                          "--aspect needs a width and a height such as 16:9, from 1:100 to 100:1, "
                          "not '%s'",
                          given);
    *aspect = (float)(width / height);
    return CLI_OK;
}

int cli_picture_options(const cli_args *args, wile_viz_options *options)
{
    *options = (wile_viz_options){.left_to_right = cli_has(args, "left-to-right"),
                                  .dark = cli_has(args, "dark"),
                                  .legend = cli_has(args, "legend"),
                                  .hide_actions = cli_has(args, "hide-actions"),
                                  .focus = cli_value(args, "focus"),
                                  .on_diagnostic = cli_print_diagnostic};
    const char *depth = cli_value(args, "depth");
    uint64_t levels = 0;
    if (depth && strcmp(depth, "all") == 0)
        options->depth = -1;
    else if (cli_integer(args, "depth", 1, 1000000, &levels))
        options->depth = (int)levels;
    else
        return CLI_BAD_INPUT;
    if (read_aspect(args, &options->aspect) != CLI_OK)
        return CLI_BAD_INPUT;
    return read_format(args, &options->format);
}

int cli_draw(const char *path, const wile_chart *chart, const wile_viz_options *options)
{
    wile__text picture = {0};
    wile_report report;
    int status = wile_viz_write(chart, options, wile__text_write, &picture, &report) < 0
                     ? cli_fail_to_fill(&picture, &report)
                     : cli_output(path, picture.bytes, picture.length);
    wile__text_free(&picture);
    return status;
}
