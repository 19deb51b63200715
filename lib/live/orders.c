/* Carrying out the orders that protocol.h lists, through the public API. */
#include "base/number.h"
#include "chart/kinds.h"
#include "host/value.h"
#include "live/live_state.h"

#include <string.h>
#include <wile/machine.h>
#include <wile/view.h>

enum { MOST_FIELDS = 64, LARGEST_PAYLOAD = 1024, MOST_KEPT_VALUES = 256, MOST_LEAVES = 16 };

typedef struct order {
    wile_live *live;
    wile__member who; /* with its chart and agent, if the order names one */
    const wile_chart *chart;
    void *agent;
    char **fields; /* after the verb and the agent */
    int count;
} order;

/* Passes the error of a call on to the page. */
static bool succeeded(const order *o, wile_status status)
{
    if (status < 0)
        wile__live_say(o->live, true, "%s", o->live->env->error.text);
    return status >= 0;
}

/* Whether to confirm the order. A breakpoint that it has hit is the larger news. */
static bool went_quietly(const order *o, wile_status status)
{
    return succeeded(o, status) && !*o->live->session.said;
}

static bool evaluate(const order *o, const char *expression, wile_value *value)
{
    if (!succeeded(o, wile_evaluate(o->live->env, o->chart, o->agent, expression, value)))
        return false;
    if (value->is_string)
        wile__live_say(o->live, true, "%s is not a number", value->text);
    return !value->is_string;
}

static void obey_set(const order *o)
{
    int variable = wile_find_variable(o->chart, o->fields[0]);
    wile_value value;
    if (variable < 0)
        wile__live_say(o->live, true, "the chart has no value named %s", o->fields[0]);
    else if (evaluate(o, o->fields[1], &value) &&
             succeeded(o,
                       wile_variable_set(o->live->env, o->chart, o->agent, variable, value.number)))
        wile__live_say(o->live, false, "set %s to %s", o->fields[0], value.text);
}

/* ---- Sending ---- */

/* Whether a pointer could lie between the members. It would be NULL, and might crash the game. */
static bool has_hidden_member(const wile_event_info *event)
{
    for (size_t at = 0; at + sizeof(void *) <= event->payload_size; at += sizeof(void *)) {
        bool described = false;
        for (int i = 0; i < event->member_count; i++) {
            const wile_payload_info *member = &event->members[i];
            described |= member->offset < at + sizeof(void *) &&
                         member->offset + wile__type_size(member->type) > at;
        }
        if (!described)
            return true;
    }
    return false;
}

static bool fill_member(const order *o, const wile_event_info *event, unsigned char *payload,
                        int field)
{
    for (int i = 0; i < event->member_count && field + 1 < o->count; i++) {
        wile_value value;
        if (strcmp(event->members[i].name, o->fields[field]) != 0)
            continue;
        if (!evaluate(o, o->fields[field + 1], &value))
            return false;
        wile__value_store(event->members[i].type, payload + event->members[i].offset, value.number);
        return true;
    }
    wile__live_say(o->live, true, "%s takes no value named %s", event->name, o->fields[field]);
    return false;
}

static void obey_send(const order *o)
{
    _Alignas(16) unsigned char payload[LARGEST_PAYLOAD] = {0};
    const char *name = o->fields[0];
    int id = wile_event_id(o->chart, name);
    const wile_event_info *event = wile_view_event(o->chart, wile_find_event(o->chart, id));
    if (!event || strcmp(event->name, name) != 0) {
        wile__live_say(o->live, true, "the chart has no event named %s", name);
        return;
    }
    if (event->payload_size > sizeof payload || has_hidden_member(event)) {
        wile__live_say(o->live, true, "only the game can send %s: its payload %s", name,
                       event->payload_size > sizeof payload
                           ? "is over 1 KiB"
                           : "has members that the chart does not describe");
        return;
    }
    for (int field = 1; field < o->count; field += 2)
        if (!fill_member(o, event, payload, field))
            return;
    wile_status status = wile_send(o->live->env, o->chart, o->agent, id,
                                   event->payload_size ? payload : NULL, event->payload_size);
    if (went_quietly(o, status))
        wile__live_say(o->live, false, "sent %s%s", name,
                       status == WILE_DROPPED ? ", and nothing took it" : "");
}

/* ---- Forcing ---- */

static bool lies_in_other_region(const wile_chart *chart, int leaf, int target)
{
    int above = target;
    while (leaf < above || leaf >= wile_view_state(chart, above)->end)
        above = wile_view_state(chart, above)->parent;
    return above != target && wile_view_state(chart, above)->kind == WILE_KIND_PARALLEL;
}

static void keep_other_regions(const order *o, int target, wile_start_options *options)
{
    int leaves[MOST_LEAVES];
    int count = wile_active_leaves(o->live->env, o->chart, o->agent, leaves, MOST_LEAVES);
    for (int i = 0, kept = 1; i < count && i < MOST_LEAVES && kept < MOST_LEAVES; i++)
        if (lies_in_other_region(o->chart, leaves[i], target))
            options->states[kept++] = wile_view_state(o->chart, leaves[i])->label;
}

static size_t keep_values(const order *o, wile_start_value *values)
{
    size_t count = 0;
    for (int i = 0; i < wile_view_chart(o->chart)->variable_count; i++) {
        const wile_variable_info *info = wile_view_variable(o->chart, i);
        if (info->state < 0 && info->first && !info->in_world && count < MOST_KEPT_VALUES)
            values[count++] =
                (wile_start_value){i, wile_variable_get(o->live->env, o->chart, o->agent, i)};
    }
    return count;
}

/* Stops the agent and starts it again, so that exits and entries pair up as the game expects. */
static void obey_force(const order *o)
{
    wile_report report;
    int target = wile_find_state(o->chart, o->fields[0], &report);
    if (target <= 0) {
        wile__live_say(o->live, true, "%s", target ? report.text : "name a state");
        return;
    }
    const wile_state_info *state = wile_view_state(o->chart, target);
    if (wile__is_history_kind(state->kind) || state->kind == WILE_KIND_CHOICE) {
        wile__live_say(o->live, true, "no agent can stay in %s; force a state that it leads to",
                       state->label);
        return;
    }
    wile_start_value values[MOST_KEPT_VALUES];
    wile_start_options options = {
        .seed = o->live->frame, .states = {state->label}, .values = values};
    keep_other_regions(o, target, &options);
    if (wile_active_leaves(o->live->env, o->chart, o->agent, NULL, 0) &&
        !succeeded(o, wile_stop(o->live->env, o->chart, o->agent)))
        return;
    options.value_count = keep_values(o, values);
    if (went_quietly(o, wile_start_with(o->live->env, o->chart, o->agent, &options)))
        wile__live_say(o->live, false, "forced %s", state->label);
}

/* ---- Breakpoints and pausing ---- */

/* The one that the order names, or NULL. */
static wile__breakpoint *find_breakpoint(const order *o)
{
    wile__live_session *session = &o->live->session;
    for (int i = 0; i < session->breakpoint_count; i++) {
        wile__breakpoint *point = &session->breakpoints[i];
        if (!strcmp(point->kind, o->fields[0]) && !strcmp(point->name, o->fields[1]))
            return point;
    }
    return NULL;
}

static void obey_break(const order *o)
{
    static const wile__breakpoint kinds[] = {{"state", WILE_NOTICE_ENTER, false, ""},
                                             {"transition", WILE_NOTICE_TRANSITION, false, ""},
                                             {"property", WILE_NOTICE_BROKEN, false, ""}};
    wile__live_session *session = &o->live->session;
    const char *name = o->fields[1];
    wile__breakpoint *point = find_breakpoint(o);
    if (!point && session->breakpoint_count == WILE_LIVE_BREAKPOINTS) {
        wile__live_say(o->live, true, "32 breakpoints are set already; remove one first");
        return;
    }
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++) {
        if (strcmp(kinds[i].kind, o->fields[0]) != 0 || strlen(name) >= sizeof kinds->name)
            continue;
        point = point ? point : &session->breakpoints[session->breakpoint_count++];
        *point = kinds[i];
        point->for_anyone = strcmp(o->fields[2], "anyone") == 0;
        memcpy(point->name, name, strlen(name) + 1);
        wile__renew_watches(o->live);
        return;
    }
    wile__live_say(o->live, true,
                   "a breakpoint is a state, transition or property, of up to 255 bytes");
}

static void obey_unbreak(const order *o)
{
    wile__live_session *session = &o->live->session;
    wile__breakpoint *point = find_breakpoint(o);
    if (!point)
        return;
    *point = session->breakpoints[--session->breakpoint_count];
    wile__renew_watches(o->live);
}

static void obey_pause(const order *o)
{
    o->live->session.paused = true;
}

static void obey_resume(const order *o)
{
    o->live->session.paused = false;
}

static void obey_step(const order *o)
{
    o->live->session.paused = o->live->session.stepping = true;
}

static void obey_restart(const order *o)
{
    o->live->session.restarting = true;
}

static void obey_follow(const order *o)
{
    wile__follow(o->live, o->who);
}

static void obey_leave(const order *o)
{
    wile__unfollow(o->live, o->who);
}

/* ---- Reading ---- */

static const struct verb {
    const char *word;
    void (*obey)(const order *o);
    bool has_agent;
    int fields; /* at least, after the agent */
} verbs[] = {
    {"follow", obey_follow, true, 0},    {"leave", obey_leave, true, 0},
    {"set", obey_set, true, 2},          {"send", obey_send, true, 1},
    {"force", obey_force, true, 1},      {"break", obey_break, false, 2},
    {"unbreak", obey_unbreak, false, 2}, {"pause", obey_pause, false, 0},
    {"resume", obey_resume, false, 0},   {"step", obey_step, false, 0},
    {"restart", obey_restart, false, 0},
};

static bool take_agent(order *o)
{
    uint64_t index = 0;
    wile__live_crowd *crowd = wile__live_find(o->live, o->fields[0]);
    if (!crowd || !wile__whole_parse(o->fields[1], &index) || index >= crowd->count) {
        wile__live_say(o->live, true, "the game has no agent %s #%s", o->fields[0], o->fields[1]);
        return false;
    }
    o->who = (wile__member){crowd, (size_t)index};
    o->chart = crowd->chart;
    o->agent = wile__member_agent(o->who);
    o->fields += 2;
    o->count -= 2;
    return true;
}

void wile__live_obey(wile_live *live, char *line)
{
    char *fields[MOST_FIELDS];
    for (int i = 0; i < MOST_FIELDS; i++)
        fields[i] = line + strlen(line);
    order o = {.live = live, .fields = fields};
    for (char *tab = line; o.count < MOST_FIELDS && (tab = strchr(tab, '\t')) != NULL;) {
        *tab++ = '\0';
        fields[o.count++] = tab;
    }
    /* The page follows whoever hit a breakpoint, and what was said of that must outlast it. */
    bool keeps_hit = live->session.hit.crowd && (!strcmp(line, "follow") || !strcmp(line, "leave"));
    if (!keeps_hit && strcmp(line, "restart") != 0) {
        wile__live_say(live, false, "%s", "");
        live->session.hit.crowd = NULL;
    }
    for (const struct verb *verb = verbs; verb < verbs + sizeof verbs / sizeof *verbs; verb++) {
        if (strcmp(verb->word, line) != 0 || o.count < verb->fields + 2 * verb->has_agent)
            continue;
        /* A slip on the page is for the page to show, and the game's hook might take it as fatal.
         */
        void (*on_error)(const wile_env *, const void *) = live->env->on_error;
        live->env->on_error = NULL;
        if (!verb->has_agent || take_agent(&o))
            verb->obey(&o);
        live->env->on_error = on_error;
        return;
    }
    wile__live_say(live, true, "the game does not understand the order %s", line);
}
