#include "script/grammar/meanings.h"

#include "base/number.h"
#include "host/value.h"

#include <inttypes.h>
#include <string.h>

bool wile__next_word(wile__lexer *words, wile__text *word, int *equals, wile__text *problem)
{
    wile__lexer_has_word(words);
    const char *start = words->at;
    const char *cause = wile__lexer_next(words, word, equals);
    if (cause)
        wile__text_printf(problem, "%s: %s", start, cause);
    else if (word->failed)
        wile__text_printf(problem, "%.32s... is longer than %lu bytes", start,
                          (unsigned long)word->capacity - 1);
    return !cause && !word->failed;
}

const char *wile__word_value(const wile_chart *chart, const char *word, double *value,
                             wile__text *hint)
{
    const char *cause = wile__value_parse(word, value);
    const char *name = word + (*word == '-');
    wile__suggestion suggestion = {.wrong = name};
    const wile_constant_info *constant = NULL;
    for (int i = 0; cause && (constant = wile_view_constant(chart, i)) != NULL; i++) {
        if (strcmp(constant->name, name) != 0) {
            wile__suggest(&suggestion, constant->name);
            continue;
        }
        *value = name == word ? constant->value.number : -constant->value.number;
        return constant->value.string ? "that constant is a string, and this needs a number" : NULL;
    }
    if (cause && wile_view_chart(chart)->constant_count)
        wile__text_suggestion(hint, &suggestion, "nor is it a constant of the chart");
    return cause;
}

bool wile__read_setting(wile__lexer *words, wile__setting *setting, wile__text *problem)
{
    wile__text word = wile__text_fixed(setting->name, sizeof setting->name);
    int equals = -1;
    if (!wile__next_word(words, &word, &equals, problem))
        return false;
    /* A script may quote the whole of it, as in "damage=60". */
    if (equals < 0 && words->in_script && strchr(setting->name, '='))
        equals = (int)strcspn(setting->name, "=");
    if (equals == 0 || !word.length) {
        wile__text_printf(problem, "a name is missing at %s; write NAME=VALUE with no spaces",
                          word.length ? setting->name : "the empty quotes");
        return false;
    }
    setting->has_value = equals > 0;
    setting->value = 0;
    if (!setting->has_value)
        return true;
    char buffer[128];
    wile__text hint = wile__text_fixed(buffer, sizeof buffer);
    const char *cause =
        wile__word_value(words->chart, setting->name + equals + 1, &setting->value, &hint);
    if (cause)
        wile__text_printf(problem, "%s: %s%s", setting->name, cause, buffer);
    setting->name[equals] = '\0';
    return !cause;
}

bool wile__take_keyword(wile__lexer *words, const char *keyword)
{
    wile__lexer ahead = *words;
    if (!wile__lexer_has_word(&ahead) || *ahead.at != *keyword)
        return false;
    char buffer[32];
    wile__text word = wile__text_fixed(buffer, sizeof buffer);
    if (wile__lexer_next(&ahead, &word, NULL) || strcmp(buffer, keyword) != 0)
        return false;
    *words = ahead;
    return true;
}

static bool is_count(const char *word)
{
    return *word == 'x' || *word == 'X';
}

/* A blank may come before the unit, as in 100 ms. */
static bool read_duration(wile__lexer *words, wile__text *word, wile_time *dt, wile__text *problem)
{
    wile__lexer ahead = *words;
    if (wile__lexer_has_word(&ahead) && !is_count(ahead.at) && !strchr("0123456789.", *ahead.at)) {
        wile__text_add(word, " ");
        if (!wile__next_word(words, word, NULL, problem))
            return false;
    }
    const char *cause = wile__duration_parse(word->bytes, dt);
    if (cause)
        wile__text_printf(problem, "cannot tick %s: %s", word->bytes, cause);
    return !cause;
}

bool wile__read_ticks(wile__lexer *words, uint64_t least, uint64_t most, wile__ticks *ticks,
                      wile__text *problem)
{
    bool has_duration = false;
    bool has_count = false;
    while (wile__lexer_has_word(words)) {
        char buffer[256];
        wile__text word = wile__text_fixed(buffer, sizeof buffer);
        if (!wile__next_word(words, &word, NULL, problem))
            return false;
        bool *has_one = is_count(buffer) ? &has_count : &has_duration;
        /* In the kit, the last of two wins. */
        if (*has_one && words->in_script) {
            wile__text_add(problem, "write a duration and any count as in: tick 100ms x10");
            return false;
        }
        *has_one = true;
        if (!is_count(buffer)) {
            if (!read_duration(words, &word, &ticks->dt, problem))
                return false;
        } else if (!wile__whole_parse(buffer + 1, &ticks->count) || ticks->count < least ||
                   ticks->count > most) {
            wile__text_printf(problem,
                              "cannot tick %s: a count is a whole number from %" PRIu64
                              " to the limit of %" PRIu64,
                              buffer, least, most);
            return false;
        }
    }
    return true;
}

bool wile__store_member(const wile_event_info *event, unsigned char *payload, double value,
                        wile__suggestion *suggestion)
{
    for (int i = 0; event && i < event->member_count; i++) {
        const wile_payload_info *member = &event->members[i];
        if (strcmp(member->name, suggestion->wrong) == 0) {
            wile__value_store(member->type, payload + member->offset, value);
            return true;
        }
        wile__suggest(suggestion, member->name);
    }
    return false;
}

int wile__find_guard(const wile_chart *chart, wile__suggestion *suggestion)
{
    const char *name = suggestion->wrong;
    int count = wile_view_chart(chart)->predicate_count;
    for (int i = 0; i < count; i++) {
        const char *guard = wile_view_predicate(chart, i);
        size_t length = strlen(guard);
        if (strncmp(name, guard, length) == 0 &&
            (!name[length] || strcmp(name + length, "()") == 0))
            return i;
    }
    for (int i = 0; i < count; i++)
        wile__suggest(suggestion, wile_view_predicate(chart, i));
    return -1;
}

void wile__suggest_variables(const wile_chart *chart, wile__suggestion *suggestion)
{
    for (int i = 0; i < wile_view_chart(chart)->variable_count; i++)
        wile__suggest(suggestion, wile_view_variable(chart, i)->own_name);
}

void wile__suggest_events(const wile_chart *chart, wile__suggestion *suggestion)
{
    for (int i = 0; i < wile_view_chart(chart)->event_count; i++)
        wile__suggest(suggestion, wile_view_event(chart, i)->name);
}

const char *wile__item_name(const wile_chart *chart, const char *item)
{
    int state = *item == '!' ? -1 : wile_find_state(chart, item + 1, NULL);
    return state < 0 ? item + 1 : wile_view_state(chart, state)->label;
}

int wile__first_namesake(const wile_chart *chart, const char *name)
{
    const wile_variable_info *info = NULL;
    for (int i = 0; (info = wile_view_variable(chart, i)) != NULL; i++)
        if (strcmp(info->own_name, name) == 0)
            return i;
    return -1;
}

void wile__text_namesakes(wile__text *text, const wile_chart *chart, int namesake)
{
    const wile_variable_info *info = wile_view_variable(chart, namesake);
    wile__text_printf(
        text,
        "several states have a variable %s, and not just one of them is active; name it as in %s",
        info->own_name, info->name);
}

bool wile__text_outcome(wile__text *text, const wile_notice *notice)
{
    const wile_chart *chart = notice->call->chart;
    const wile_event_info *event =
        notice->kind == WILE_NOTICE_OFFER && notice->name
            ? wile_view_event(chart, wile_find_event(chart, notice->call->event))
            : NULL;
    if (!event || !event->outcome)
        return false;
    wile__text_printf(text, "%s is done: %s", wile_view_state(chart, event->completes)->label,
                      event->outcome);
    return true;
}

void wile__text_breach(wile__text *text, const wile_chart *chart, const wile_breach *breach,
                       wile_time now)
{
    const wile_property_info *property = wile_view_property(chart, breach->property);
    wile__text_add(text, "at ");
    wile__text_duration(text, now);
    wile__text_printf(text, ", %s", breach->text);
    if (property->goal >= 0) {
        wile__text_add(text, "\n  it has held since ");
        wile__text_duration(text, now - breach->held);
    }
    if (*property->place.file)
        wile__text_printf(text, "\n  the property is at %s:%d", property->place.file,
                          property->place.line);
}
