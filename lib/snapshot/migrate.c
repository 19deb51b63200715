/* Moves a live agent to an edited chart, through a snapshot on the stack.
 *
 * A load cannot run the exit actions of a state that is gone, but here the old chart is at hand. So
 * the agent is saved once to learn which of its states will not resume, and those are exited in the
 * old chart. If Attack takes a token on entry and is renamed Melee, the token is given back. Exit
 * actions may set variables and send delayed events, so the agent is then saved again, and that
 * snapshot is loaded. With no exit action to run, the first snapshot is loaded at once.
 *
 * What the exit actions post names the old chart, and so may the answers. So it is delivered before
 * the load, while the agent is still busy and cannot move on from the states that it has left. */
#include "api/post.h"
#include "api/request.h"
#include "engine/perform.h"
#include "snapshot/load.h"

#include <assert.h>
#include <wile/machine.h>
#include <wile/snapshot.h>

typedef struct migration {
    wile_env *env;
    const wile_chart *from, *to;
    void *agent;
    wile__changes changes;
    size_t size;            /* of the snapshot */
    unsigned char *leaving; /* a set of the old chart's states */
    bool has_exited;
    bool holds_posts;
    wile_status post_status;
    bool stopping; /* an exit action called wile_stop */
} migration;

/* Fills `leaving`, and returns whether any of them has exit actions. */
static bool find_leaving_states(migration *move, const wile__load *load, unsigned char *memory)
{
    const unsigned char *brain = wile__brain_of(move->env, move->from, move->agent);
    wile__survivors survivors = wile__survivors_make(move->to, memory);
    memset(move->leaving, 0, wile__state_set_size(move->from));
    bool any = false;
    int state = 0;
    wile__saved record;
    for (wile__saved_reader reader = load->records; wile__saved_next(&reader, move->to, &record);) {
        if (record.tag != WILE_SAVED_ACTIVE)
            continue;
        state = wile__next_saved_state(move->from, brain, state);
        assert(state > 0);
        if (wile__survivors_add(&survivors, &record) < 0) {
            wile__state_set_add(move->leaving, state);
            any |= move->from->states[state].info.exit.count > 0;
        }
    }
    return any;
}

/* The old chart takes no more steps, so nothing can handle what is in its queues. */
static void drop_queued_event(migration *move, wile__step *step, bool raised)
{
    const wile_event_info *event = wile_view_event(move->from, wile__dequeue(step, raised).event);
    wile__note_change(&move->changes, "the event %s, from an exit action, was dropped",
                      event ? event->name : "with no name");
}

/* Exits innermost first. The states stay in the brain, so that the load reports them. */
static wile_status exit_leaving_states(wile__step *step, const wile__request *request)
{
    migration *move = (migration *)request->detail;
    for (int index = move->from->info.state_count - 1; index > 0; index--) {
        const wile_state_info *state = &move->from->states[index].info;
        if (!wile__state_set_has(move->leaving, index))
            continue;
        wile__notify(step, WILE_NOTICE_EXIT, index, state->label);
        wile__run_actions(step, state->exit);
    }
    if (move->holds_posts)
        move->post_status = wile__release_posts(move->env, WILE_OK);
    move->holds_posts = false;
    while (step->progress.raised.count)
        drop_queued_event(move, step, true);
    while (step->progress.sent.count)
        drop_queued_event(move, step, false);
    move->stopping = step->progress.stopping;
    return WILE_OK;
}

/* `memory` holds the snapshot, the set of leaving states, and the survivors. */
static wile_status migrate_in(void *user, unsigned char *memory)
{
    migration *move = user;
    wile__load load = {.chart = move->to, .changes = &move->changes};
    wile_snapshot_save(move->env, move->from, move->agent, memory, move->size, NULL);
    wile_status status =
        wile__load_open(&load, "wile_migrate", move->env, move->agent, memory, move->size);
    if (status != WILE_OK)
        return status;
    wile__disturb(move->env, move->from);
    move->leaving = memory + move->size;
    if (move->has_exited ||
        !find_leaving_states(move, &load, move->leaving + wile__state_set_size(move->from)))
        return wile__load_run(&load, "wile_migrate", move->env, move->agent);

    wile__request request = {.function = "wile_migrate",
                             .kind = WILE_NOTICE_LOAD,
                             .env = move->env,
                             .chart = move->from,
                             .agent = move->agent,
                             .message = {WILE_EVENT_NONE, WILE_EVENT_NONE, NULL},
                             .body = exit_leaving_states,
                             .detail = move};
    move->has_exited = true;
    move->holds_posts = wile__hold_posts(move->env);
    status = wile__enter(&request);
    return move->holds_posts ? wile__release_posts(move->env, status) : status;
}

/* Saves the agent. Then it either exits states and sets has_exited, or loads the snapshot. */
static wile_status migrate_once(migration *move)
{
    wile_status status =
        wile_snapshot_save(move->env, move->from, move->agent, NULL, 0, &move->size);
    if (status != WILE_OK)
        return status;
    if (!wile__checked_brain("wile_migrate", move->env, move->to, move->agent, false))
        return WILE_ERROR_MISUSE;
    size_t size = move->size + wile__state_set_size(move->from) + wile__survivors_size(move->to);
    if (size > WILE_MAX_SCRATCH)
        return wile__error(
            move->env, move->agent, WILE_ERROR_MEMORY,
            "error: wile_migrate would pass the limit of 2 MiB of stack; save and load instead");
    return wile__with_scratch(size, migrate_in, move);
}

wile_status wile_migrate(wile_env *env, const wile_chart *from, const wile_chart *to, void *agent,
                         wile_report *changes)
{
    migration move = {.env = env, .from = from, .to = to, .agent = agent};
    move.changes.reporter = wile__reporter_make(changes, NULL, NULL);
    wile_status status = migrate_once(&move);
    if (status == WILE_OK && move.has_exited)
        status = migrate_once(&move);
    if (status >= 0 && move.stopping)
        wile_stop(env, to, agent);
    if (status >= 0 && move.post_status < 0)
        status = move.post_status;
    if (changes)
        changes->status = status;
    return status;
}
