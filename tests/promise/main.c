/* The fixture, and the list of suites. */
#include "promise.h"

#include <stdio.h>
#include <stdlib.h>

#ifndef WILE_API
#error "WILE_API marks the exported functions"
#endif

wile_chart *chart;
wile_env env;
squad team;
wile_report report;
guard *const first = &team.guards[0];
sink out;

static struct usage {
    bool wanted;
    int taken, released;
} usage;

static void *allocate(void *user, size_t size)
{
    ((struct usage *)user)->taken++;
    return malloc(size);
}

static void release(void *user, void *block)
{
    ((struct usage *)user)->released += block != NULL;
    free(block);
}

wile_allocator counting_allocator(void)
{
    usage.wanted = true;
    return (wile_allocator){.allocate = allocate, .release = release, .user = &usage};
}

bool collect(void *user, const void *bytes, size_t size)
{
    sink *to = user;
    assert_true(size < sizeof to->bytes - to->size);
    memcpy(to->bytes + to->size, bytes, size);
    to->size += size;
    to->bytes[to->size] = '\0';
    return true;
}

bool refuse(void *user, const void *bytes, size_t size)
{
    (void)user, (void)bytes, (void)size;
    return false;
}

void on_diagnostic(void *user, const wile_diagnostic *diagnostic)
{
    char line[1024];
    assert_true(diagnostic->line > 0);
    (void)snprintf(line, sizeof line, "%s %s [%s] %s\n", diagnostic->file,
                   diagnostic->is_error ? "error" : "warning",
                   diagnostic->rule ? diagnostic->rule : "", diagnostic->text);
    collect(user, line, strlen(line));
}

int state_named(const char *name)
{
    int state = wile_find_state(chart, name, NULL);
    assert_true(state > 0);
    return state;
}

bool is_in(const guard *agent, const char *name)
{
    return wile_is_active(&env, chart, agent, state_named(name));
}

const wile_transition_info *transition_of(const char *source, int which)
{
    wile_span span = wile_view_state(chart, state_named(source))->transitions;
    assert_true(which < span.count);
    return wile_view_transition(chart, span.first + which);
}

int set_up(void **state)
{
    (void)state;
    usage = (struct usage){0};
    out.size = 0;
    out.bytes[0] = '\0';
    team = (squad){.guards = {{.hp = 5}, {.hp = 5}, {.hp = 5}}};
    env = (wile_env){.world = &team};
    chart = wile_chart_create(stealth, NULL, &report);
    assert_string_equal(report.text, "");
    for (int i = 0; i < 3; i++)
        assert_ok(wile_start(&env, chart, &team.guards[i]));
    return 0;
}

int tear_down(void **state)
{
    (void)state;
    wile_chart_destroy(chart);
    assert_int_equal(usage.taken > 0, usage.wanted);
    assert_int_equal(usage.taken, usage.released);
    return 0;
}

int main(void)
{
    return charts() + rows() + running() + tools() + kit();
}
