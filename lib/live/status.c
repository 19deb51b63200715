/* The status message, which protocol.h describes. */
#include "base/text.h"
#include "live/live_state.h"

#include <string.h>
#include <wile/view.h>

void wile__live_say(wile_live *live, bool failed, const char *format, ...)
{
    wile__text text = wile__text_fixed(live->session.said, sizeof live->session.said);
    va_list arguments;
    va_start(arguments, format);
    wile__text_vprintf(&text, format, arguments);
    va_end(arguments);
    live->session.failed = failed;
    live->session.news = true;
}

static void add_field(wile__text *out, const char *field)
{
    wile__text_add(out, "\t");
    size_t start = out->length;
    wile__text_add(out, field);
    for (size_t i = start; i < out->length; i++)
        if (out->bytes[i] == '\t' || out->bytes[i] == '\n')
            out->bytes[i] = ' ';
}

/* Several times faster than printf, which would be most of the cost of a status. */
static void add_number(wile__text *out, uint64_t number)
{
    char digits[24];
    size_t first = sizeof digits;
    do
        digits[--first] = (char)('0' + number % 10);
    while ((number /= 10) != 0);
    digits[--first] = '\t';
    wile__text_append(out, digits + first, sizeof digits - first);
}

static void begin_about(wile__text *out, const char *line, wile__member who)
{
    wile__text_add(out, line);
    add_field(out, who.crowd->name);
    add_number(out, who.index);
}

static void add_lists(wile__text *out, const wile__live_session *session)
{
    for (int i = 0; i < session->follower_count; i++) {
        begin_about(out, "\nfollow", session->followers[i].who);
        add_field(out, session->followers[i].title);
    }
    for (int i = 0; i < session->breakpoint_count; i++) {
        wile__text_add(out, "\nbreak");
        add_field(out, session->breakpoints[i].kind);
        add_field(out, session->breakpoints[i].name);
        add_field(out, session->breakpoints[i].for_anyone ? "anyone" : "followed");
    }
    if (session->hit.crowd) {
        begin_about(out, "\nhit", session->hit);
        add_number(out, session->hits);
    }
    for (int i = 0; i < session->suspect_count; i++) {
        if (!session->suspects[i].rate)
            continue;
        begin_about(out, "\nflicker", session->suspects[i].who);
        add_number(out, session->suspects[i].rate);
    }
    for (int i = 0; i < WILE_LIVE_BREACHES; i++) {
        if (!session->breaches[i].who.crowd)
            continue;
        begin_about(out, "\nbroken", session->breaches[i].who);
        add_field(out, session->breaches[i].text);
    }
}

static void add_doubt(wile__text *out, const wile_live *live, wile__member who)
{
    int property = wile__doubted_property(live, who);
    if (property < 0)
        return;
    begin_about(out, "\ndoubt", who);
    add_field(out, wile_view_property(who.crowd->chart, property)->text);
}

static void add_crowd(wile__text *out, const wile__live_crowd *crowd, wile_time now)
{
    wile__text_add(out, "\ncrowd");
    add_field(out, crowd->name);
    add_field(out, wile_view_chart(crowd->chart)->name);
    add_number(out, crowd->count);
    for (int state = 1; state < crowd->state_count; state++) {
        const wile__tally *tally = &crowd->tallies[state];
        if (!tally->count)
            continue;
        wile__text_add(out, "\nin");
        add_field(out, wile_view_state(crowd->chart, state)->label);
        add_number(out, tally->count);
        if (tally->since > now)
            continue;
        add_number(out, tally->oldest);
        add_number(out, (uint64_t)((now - tally->watched_since) / WILE_MS(1)));
    }
}

size_t wile__live_status(const wile_live *live, char *buffer, size_t capacity)
{
    const wile__live_session *session = &live->session;
    wile__text out = wile__text_fixed(buffer, capacity);
    wile__text_add(&out, "game");
    add_number(&out, session->paused);
    add_number(&out, live->frame);
    add_number(&out, session->gaps);
    add_number(&out, session->paused ? 0 : (uint64_t)(session->round_length / WILE_MS(1)));
    wile__text_add(&out, "\nsaid");
    add_number(&out, session->failed);
    add_field(&out, session->said);
    add_lists(&out, session);
    for (int i = 0; i < session->follower_count; i++)
        add_doubt(&out, live, session->followers[i].who);
    for (int i = 0; i < session->trial_count; i++)
        add_doubt(&out, live, session->trials[i].who);
    for (int i = 0; i < live->crowd_end; i++)
        if (live->crowds[i].count)
            add_crowd(&out, &live->crowds[i], live->time);
    return out.failed ? (size_t)(strrchr(buffer, '\n') - buffer) : out.length;
}
