#include "analysis/sandbox.h"

#include <string.h>

static void *sandbox_brain(const wile_env *env, const wile_chart *chart, const void *agent)
{
    (void)chart;
    (void)agent;
    return ((wile__sandbox *)env->world)->brain;
}

static int sandbox_answer(void *sandbox, const char *name, const wile_call *call)
{
    int predicate = wile__map_get(&call->chart->predicates.index, 0, name, strlen(name));
    return predicate >= 0 && ((wile__sandbox *)sandbox)->answers[predicate];
}

/* Fields that are no members of the agent get room of their own in it, from `size` on. Returns the
 * new size. */
static size_t house_outside_fields(wile_chart *chart, wile__arena *arena, size_t size)
{
    const wile__variable *original = chart->variables;
    chart->variables = WILE_NEW(arena, wile__variable, chart->info.variable_count);
    chart->has_world_fields = false;
    for (int i = 0; chart->variables && i < chart->info.variable_count; i++) {
        wile__variable *variable = &chart->variables[i];
        *variable = original[i];
        if (variable->storage == WILE_IN_WORLD || variable->storage == WILE_BEHIND_GETTER) {
            variable->storage = WILE_IN_AGENT;
            variable->info.is_read_only = false;
            variable->offset = size;
            size += sizeof(double);
        }
    }
    return size;
}

bool wile__sandbox_init(wile__sandbox *sandbox, wile__arena *arena, const wile_chart *chart,
                        void (*notify)(void *user, const wile_notice *notice), void *user)
{
    bool apart = chart->brain_offset < 0;
    size_t answers = chart->info.agent_size + (apart ? chart->info.brain_size : 0);
    sandbox->chart = *chart;
    sandbox->chart.runner = NULL;
    answers = house_outside_fields(&sandbox->chart, arena, answers);
    size_t notes = answers + (size_t)chart->info.predicate_count;
    sandbox->size = notes + chart->notes_size;
    sandbox->agent = wile__arena_take(arena, sandbox->size, 1);
    sandbox->leaves = WILE_NEW(arena, int, chart->info.max_leaves);
    if (!sandbox->agent || !sandbox->leaves || !sandbox->chart.variables)
        return false;
    sandbox->brain =
        sandbox->agent + (apart ? chart->info.agent_size : (size_t)chart->brain_offset);
    sandbox->answers = sandbox->agent + answers;
    sandbox->notes = sandbox->agent + notes;
    sandbox->stubs = (wile_stubs){.answer = sandbox_answer, .user = sandbox, .mute_actions = true};
    sandbox->env = (wile_env){.world = sandbox, .find_brain = sandbox_brain};
    sandbox->env.stubs = &sandbox->stubs;
    sandbox->observer = (wile_observer){.notify = notify, .user = user};
    wile_observer_add(&sandbox->env, &sandbox->observer);
    return true;
}

wile_status wile__sandbox_start(wile__sandbox *sandbox, const wile_start_options *options)
{
    memset(sandbox->agent, 0, (size_t)(sandbox->answers - sandbox->agent));
    return wile_start_with(&sandbox->env, &sandbox->chart, sandbox->agent, options);
}

void wile__sandbox_look(wile__sandbox *sandbox)
{
    sandbox->leaf_count = wile_active_leaves(&sandbox->env, &sandbox->chart, sandbox->agent,
                                             sandbox->leaves, sandbox->chart.info.max_leaves);
}

double wile__sandbox_get(const wile__sandbox *sandbox, int variable)
{
    return wile_variable_get(&sandbox->env, &sandbox->chart, sandbox->agent, variable);
}

bool wile__sandbox_is_in(const wile__sandbox *sandbox, int state)
{
    return wile_is_active(&sandbox->env, &sandbox->chart, sandbox->agent, state);
}
