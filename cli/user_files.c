/* A command's inputs are its operands and its bindings, and its outputs are its flags whose value
 * is a FILE. They are compared by the file that they lead to, so `-o ./a/../boss.scxml` and a link
 * are caught. */
#include "user_files.h"

#include "host/replace.h"
#include "io.h"

#include <string.h>

/* The nth input, or NULL past the last. */
static const char *input_at(const cli_args *args, int n)
{
    if (args->command->reads_no_files)
        return NULL;
    if (cli_has(args, "bindings") && n-- == 0)
        return cli_value(args, "bindings");
    if (n < args->operand_count)
        return args->operands[n];
    bool is_left_out = n == args->operand_count && n < args->command->max_operands;
    return is_left_out && args->command->reads_stdin ? "-" : NULL;
}

static const char *output_of(const cli_args *args, const cli_flag *flag)
{
    bool writes = flag->value && strcmp(flag->value, "FILE") == 0 && !cli_has(args, "check");
    const char *path = writes ? cli_value(args, flag->name) : NULL;
    return path && !cli_is_dash(path) ? path : NULL;
}

static const char *input_at_path(const cli_args *args, const char *path)
{
    const char *input = NULL;
    for (int n = 0; (input = input_at(args, n)) != NULL; n++) {
        if (wile__path_is_same(cli_is_dash(input) ? WILE_STDIN_PATH : input, path))
            return cli_input_name(input);
    }
    return cli_imported_file(path);
}

/* The first flag whose file `path` leads to, or NULL. */
static const cli_flag *flag_at_path(const cli_args *args, const char *path)
{
    for (const cli_flag *flag = args->command->flags; flag->name; flag++) {
        const char *output = output_of(args, flag);
        if (output && wile__path_is_same(output, path))
            return flag;
    }
    return NULL;
}

const char *cli_file_in_use(const cli_args *args, const char *path)
{
    const cli_flag *flag = flag_at_path(args, path);
    return flag ? output_of(args, flag) : input_at_path(args, path);
}

int cli_check_files(const cli_args *args)
{
    int dashes = 0;
    for (int n = 0; input_at(args, n); n++)
        dashes += cli_is_dash(input_at(args, n));
    if (dashes > 1)
        return cli_misuse(args, "standard input can be read only once; name a file for the other "
                                "input");
    for (const cli_flag *flag = args->command->flags; flag->name; flag++) {
        const char *output = output_of(args, flag);
        const char *input = output ? input_at_path(args, output) : NULL;
        const cli_flag *first = output ? flag_at_path(args, output) : NULL;
        if (input)
            return cli_error("--%s %s would write over the input %s; name another file", flag->name,
                             output, input);
        if (first && first != flag)
            return cli_error("--%s and --%s both name %s; give each a file of its own", first->name,
                             flag->name, output);
    }
    const char *input = input_at_path(args, WILE_STDOUT_PATH);
    if (input)
        return cli_error("standard output goes into the input %s; send it elsewhere", input);
    return CLI_OK;
}
