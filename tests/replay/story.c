#include "story.h"

#include "base/number.h"
#include "record/record_reader.h"

#include <wile/why.h>

static void tell_value(wile__text *text, const char *name, double value, wile_type type)
{
    wile__text_printf(text, " %s=", name);
    wile__text_value(text, value, type);
}

static void tell_transition(wile__text *text, const wile_chart *chart, int index)
{
    const wile_transition_info *transition = wile_view_transition(chart, index);
    wile_list targets = transition->targets;
    wile__text_printf(text, "%s>%s", wile_view_state(chart, transition->source)->label,
                      targets.count ? wile_view_state(chart, targets.items[0])->label : "");
}

static void tell_verdict(wile__text *text, const wile__recorded *entry)
{
    static const char *const reasons[] = {
        "fires", "false",    "due",       "cools",  "holds", "outranked", "deferred",
        "idle",  "no-merit", "undecided", "frozen", "spent", "repeats"};
    wile__text_add(text, " [");
    if (entry->index >= 0)
        tell_transition(text, entry->chart, entry->index);
    wile__text_printf(text, "%s%s", entry->index >= 0 ? " " : "", reasons[entry->reason]);
    switch (entry->reason) {
    case WILE_WHY_DEFERRED:
    case WILE_WHY_FROZEN:
        wile__text_printf(text, " %s", wile_view_state(entry->chart, (int)entry->detail)->label);
        break;
    case WILE_WHY_OUTRANKED:
    case WILE_WHY_UNDECIDED:
        wile__text_add(text, " ");
        if (entry->detail >= 0)
            tell_transition(text, entry->chart, (int)entry->detail);
        break;
    case WILE_WHY_TOO_SOON:
    case WILE_WHY_COOLING:
    case WILE_WHY_NOT_HELD:
        wile__text_add(text, " ");
        wile__text_duration(text, entry->detail);
        break;
    default:
        break;
    }
    if (entry->kind == WILE_ENTRY_BRANCH && entry->chance > 0)
        wile__text_printf(text, " %g:%g", entry->value, entry->chance);
    wile__text_add(text, "]");
}

static void tell_step(wile__text *text, const wile__recorded *entry)
{
    static const char *const causes[] = {"attach", "start", "stop",   "load",    "jump",
                                         "tick",   "sent",  "raised", "deadline"};
    wile__text_printf(text, "%s%s", text->length ? " | " : "", causes[entry->index]);
    if (entry->detail) {
        wile__text_add(text, " ");
        wile__text_duration(text, entry->detail);
    }
}

static void tell_detail(story *told, wile__text *text, const wile__recorded *entry)
{
    if (entry->kind == WILE_ENTRY_VALUE && told->detail & STORY_VALUES) {
        const wile_variable_info *variable = wile_view_variable(entry->chart, entry->index);
        tell_value(text, variable->name, entry->value, variable->type);
    }
    if (!(told->detail & STORY_VERDICTS))
        return;
    if (entry->kind == WILE_ENTRY_VERDICT || entry->kind == WILE_ENTRY_BRANCH)
        tell_verdict(text, entry);
    if (entry->kind == WILE_ENTRY_ANSWER)
        wile__text_printf(text, " %s(%g)=%d", wile_view_predicate(entry->chart, entry->index),
                          entry->value, (int)entry->detail);
    if (entry->kind == WILE_ENTRY_WRITTEN_ANSWER)
        wile__text_printf(text, " %s(%.*s)=%d", wile_view_predicate(entry->chart, entry->index),
                          (int)entry->length, entry->text ? entry->text : "", (int)entry->detail);
    if (entry->kind == WILE_ENTRY_OMITTED)
        wile__text_add(text, " [more]");
}

static void tell_mark(wile__text *text, const wile__recorded *entry)
{
    const char *words = entry->text ? entry->text : "";
    if (entry->kind == WILE_ENTRY_CALL)
        wile__text_printf(text, " !%s(%.*s)", wile_view_action(entry->chart, entry->index)->name,
                          (int)entry->length, words);
    if (entry->kind == WILE_ENTRY_CUT_SHORT)
        wile__text_add(text, " cut short");
    if (entry->kind == WILE_ENTRY_RESTING)
        wile__text_add(text, " resting:");
    if (entry->kind == WILE_ENTRY_PAUSED || entry->kind == WILE_ENTRY_FROZEN)
        wile__text_printf(text, " %s %s", wile_view_state(entry->chart, entry->index)->label,
                          entry->kind == WILE_ENTRY_PAUSED ? "paused" : "frozen");
    if (entry->kind == WILE_ENTRY_BROKEN)
        wile__text_printf(text, " broken(%s)",
                          wile_view_property(entry->chart, entry->index)->text);
}

static bool tell(void *user, const wile__recorded *entry)
{
    story *told = user;
    const wile_chart *chart = entry->chart;
    if (entry->agent >= STORY_AGENTS)
        return true;
    wile__text *text = &told->told[entry->agent];
    wile__entry_kind kind = entry->kind;
    if (kind == WILE_ENTRY_STEP)
        tell_step(text, entry);
    if (kind == WILE_ENTRY_EVENT && (told->event = wile_view_event(chart, entry->index)) != NULL)
        wile__text_printf(text, " %s", told->event->name);
    else if (kind == WILE_ENTRY_EVENT)
        wile__text_printf(text, " #%d", (int)entry->detail);
    if (kind == WILE_ENTRY_PAYLOAD && told->event)
        tell_value(text, told->event->members[entry->index].name, entry->value,
                   told->event->members[entry->index].type);
    if (kind == WILE_ENTRY_ACTIVE)
        wile__text_add(text, " =");
    if (kind == WILE_ENTRY_STATE || kind == WILE_ENTRY_EXIT || kind == WILE_ENTRY_ENTER)
        wile__text_printf(text, "%s%s",
                          kind == WILE_ENTRY_STATE  ? "/"
                          : kind == WILE_ENTRY_EXIT ? " -"
                                                    : " +",
                          wile_view_state(chart, entry->index)->label);
    if (kind == WILE_ENTRY_TRANSITION) {
        wile__text_add(text, " ");
        tell_transition(text, chart, entry->index);
    }
    if (kind == WILE_ENTRY_ACTION)
        wile__text_printf(text, " !%s", wile_view_action(chart, entry->index)->name);
    if (kind == WILE_ENTRY_LOG || kind == WILE_ENTRY_ERROR)
        wile__text_printf(text, " %s(%.*s)", kind == WILE_ENTRY_LOG ? "log" : "error",
                          (int)entry->length, entry->text ? entry->text : "");
    if (kind == WILE_ENTRY_DROPPED || kind == WILE_ENTRY_DEFERRED)
        wile__text_add(text, kind == WILE_ENTRY_DROPPED ? " dropped" : " deferred");
    tell_mark(text, entry);
    tell_detail(told, text, entry);
    return !text->failed;
}

story story_read(const void *bytes, size_t size, int detail)
{
    story told = {.detail = detail};
    wile__recording recording = {0};
    told.status = wile__recording_read(&recording, "game", bytes, size, tell, &told, &told.report);
    told.records = recording.record_count;
    told.whole_size = recording.whole_size;
    told.agents = recording.agent_count;
    told.charts = recording.chart_count;
    for (int i = 0; i < recording.agent_count; i++)
        wile__text_printf(&told.names, "%s%s", i ? " " : "", recording.names[i]);
    wile__recording_free(&recording);
    return told;
}

void story_free(story *told)
{
    wile__text_free(&told->names);
    for (int i = 0; i < STORY_AGENTS; i++)
        wile__text_free(&told->told[i]);
}
