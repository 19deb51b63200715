#include "analysis/paths/script_lines.h"

#include "analysis/paths/frames.h"
#include "chart/value_names.h"

#include <math.h>

void wile__text_next_word(wile__text *text, const char *word)
{
    wile__text_add(text, " ");
    wile__text_word(text, word);
}

/* `joint` goes between the name and the value. */
static void text_setting(wile__text *text, const wile_chart *chart, wile__setting setting,
                         const char *joint, bool for_people)
{
    const wile_variable_info *info =
        setting.op == WILE_OP_VARIABLE ? &chart->variables[setting.index].info : NULL;
    wile__text_next_word(text, info ? info->name : chart->predicates.items[setting.index]);
    wile__text_add(text, joint);
    wile__text_named_value(text, chart, info && for_people ? info->enumeration : NULL,
                           setting.value, info ? info->type : WILE_TYPE_BOOL);
}

static void text_ticks(wile__text *text, wile_time duration, wile_time frame, const char *end)
{
    wile_time count = duration / frame;
    wile__text_add(text, "tick ");
    wile__text_duration(text, count ? frame : duration);
    if (count > 1)
        wile__text_printf(text, " x%d", (int)count);
    if (count && duration % frame) {
        wile__text_printf(text, "%stick ", end);
        wile__text_duration(text, duration % frame);
    }
}

static void text_unknown_event(wile__text *text, const wile_chart *chart)
{
    char buffer[32];
    for (int n = 0; !n || wile_event_id(chart, buffer) != WILE_EVENT_UNNAMED; n++) {
        wile__text name = wile__text_fixed(buffer, sizeof buffer);
        wile__text_printf(&name, "anything%.0d", n);
    }
    wile__text_next_word(text, buffer);
}

static void text_send(wile__text *text, const wile__paths *paths, int index, bool for_people)
{
    const wile_event_info *event = wile_view_event(paths->chart, index);
    wile__text_add(text, "send");
    if (event)
        wile__text_next_word(text, event->name);
    else
        text_unknown_event(text, paths->chart);
    for (int i = 0; event && i < event->member_count; i++) {
        double value =
            wile__value_load(event->members[i].type, paths->payload + event->members[i].offset);
        /* An event that is not declared may carry any member that the chart reads. */
        if (paths->chart->events[index].declared || !(isnan(value) || (for_people && value == 0))) {
            wile__text_printf(text, " %s=", event->members[i].name);
            wile__text_value(text, value, event->members[i].type);
        }
    }
}

static void text_call(wile__text *text, const wile__paths *paths, const wile__move *move,
                      bool for_people)
{
    const wile_chart *chart = paths->chart;
    const wile_event_info *event = wile_view_event(chart, move->event);
    const char *end = for_people ? "; " : "\n";
    if (move->event == WILE_EVENT_NONE) {
        if (move->dt)
            wile__text_printf(text, "seed %d%s", (int)move->dt, end);
        wile__text_add(text, "start");
        for (int i = 0; i < move->setting_count; i++)
            text_setting(text, chart, move->settings[i], "=", for_people);
    } else if (move->event == WILE_EVENT_TICK && for_people && move->dt > WILE_HUNT_FRAME) {
        wile__text_add(text, "wait ");
        wile__text_duration(text, move->dt);
    } else if (move->event == WILE_EVENT_TICK) {
        text_ticks(text, move->dt, paths->hunt ? wile__frame_for(move->dt) : INT64_MAX, end);
    } else if (event && event->completes >= 0) {
        wile__text_add(text, "finish");
        wile__text_next_word(text, chart->states[event->completes].info.label);
        if (move->outcome)
            wile__text_next_word(text, move->outcome);
    } else {
        text_send(text, paths, move->event, for_people);
    }
}

void wile__text_move(wile__text *text, const wile__paths *paths, const wile__move *move,
                     bool for_people)
{
    const char *end = for_people ? "; " : "\n";
    for (int i = 0; i < move->setting_count; i++) {
        wile__setting setting = move->settings[i];
        if (setting.op != WILE_OP_PAYLOAD && move->event != WILE_EVENT_NONE) {
            wile__text_add(text, "set");
            text_setting(text, paths->chart, setting, " ", for_people);
            wile__text_add(text, end);
        }
    }
    text_call(text, paths, move, for_people);
}
