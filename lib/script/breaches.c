#include "script/breaches.h"

#include "base/number.h"

static void *find_notes(void *user, const wile_call *call, size_t size)
{
    (void)call, (void)size;
    return ((script *)user)->notes;
}

/* Ticking stops at the first tick that breaks any, so each comes at most once. */
static void keep_breach(void *user, const wile_breach *breach)
{
    script *s = user;
    script_breach *kept = &s->breaches[s->trace.breach_count++];
    wile__text text = wile__text_fixed(kept->text, sizeof kept->text);
    wile__text_add(&text, breach->text);
    kept->property = breach->property;
    kept->held = breach->held;
}

void script_judge(script *s)
{
    if (!s->info->property_count)
        return;
    s->notes = WILE_NEW(&s->arena, char, wile_judge_size(s->chart));
    s->breaches = WILE_NEW(&s->arena, script_breach, s->info->property_count);
    s->judge = (wile_judge){.find_notes = find_notes, .on_broken = keep_breach, .user = s};
    wile_judge_attach(&s->env, &s->judge);
}

json_t *script_json_breaches(const script *s)
{
    json_t *array = json_array();
    for (int i = 0; array && i < s->trace.breach_count; i++) {
        const char *text = wile_view_property(s->chart, s->breaches[i].property)->text;
        if (json_array_append_new(array, json_string(text)) != 0) {
            json_decref(array);
            array = NULL;
        }
    }
    return array;
}

script_result script_fail_for_breaches(script *s)
{
    for (int i = 0; i < s->trace.breach_count; i++) {
        const script_breach *breach = &s->breaches[i];
        char buffer[2048];
        wile__text text = wile__text_fixed(buffer, sizeof buffer);
        wile__text_breach(&text, s->chart,
                          &(wile_breach){breach->property, breach->held, breach->text, NULL},
                          s->clock);
        script_fail(s, SCRIPT_UNEXPECTED, "%s", buffer);
    }
    return SCRIPT_UNEXPECTED;
}
