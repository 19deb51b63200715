/* chart.h, builder.h, view.h, and the macros of outline.h that the squad has no use for. */
#include "promise.h"

RULE(the_view_describes_the_chart_and_its_states)
{
    const wile_chart_info *info = wile_view_chart(chart);
    assert_string_equal(info->name, "stealth");
    assert_true(info->runnable && info->agent_size == sizeof(guard));
    assert_true(info->brain_size > 0 && info->brain_size <= sizeof first->brain);
    assert_true(info->state_count == 16 && info->transition_count == 12 && info->action_count == 6);
    assert_true(info->event_count == 4 && info->variable_count == 3 && info->predicate_count == 1);
    assert_true(info->max_leaves == 2 && info->limits[WILE_LIMIT_DEFERRED] == 1);
    assert_string_equal(wile_view_predicate(chart, 0), "healthier");
    assert_null(wile_view_state(chart, info->state_count));

    const wile_state_info *calm = wile_view_state(chart, state_named("Mind/Calm"));
    const wile_list initial = calm->initial;
    const wile_place place = calm->place;
    const wile_state_kind kind = calm->kind;
    assert_string_equal(calm->name, "Calm");
    assert_string_equal(calm->label, "Calm");
    assert_string_equal(calm->pause, "hp == 1");
    assert_true(kind == WILE_KIND_COMPOUND && calm->depth == 4);
    assert_true(calm->parent == state_named("Mind") && calm->end == state_named("Search"));
    assert_true(initial.count == 1 && initial.items[0] == state_named("Patrol"));
    assert_true(strstr(place.file, "squad.c") && place.line > 0);
    assert_int_equal(wile_view_state(chart, state_named("Awake"))->kind, WILE_KIND_PARALLEL);
    assert_int_equal(wile_view_state(chart, state_named("Dead"))->kind, WILE_KIND_FINAL);

    const wile_state_info *stunned = wile_view_state(chart, state_named("Stunned"));
    assert_true(stunned->kind == WILE_KIND_LEAF && !stunned->defers_all);
    assert_int_equal(stunned->deferred.items[0], wile_find_event(chart, EV_NOISE));
    assert_true(stunned->exit.count == 1 && !stunned->entry.count && !stunned->update.count);
    assert_int_equal(wile_find_state(chart, "Serch", &report), -1);
    assert_contains(report.text, "Search");
}

RULE(the_view_describes_transitions_and_actions)
{
    const wile_transition_info *death = transition_of("Alive", 0);
    assert_string_equal(death->label, "Alive -> Dead");
    assert_string_equal(death->guard, "hp <= 0");
    assert_true(death->source == state_named("Alive") && death->priority == 100);
    assert_true(death->polled && death->targets.items[0] == state_named("Dead"));
    assert_true(transition_of("Calling", 0)->eventless);
    assert_int_equal(transition_of("Calm", 0)->held, WILE_MS(500));
    assert_int_equal(transition_of("Quiet", 0)->cooldown, WILE_SECONDS(10));
    assert_int_equal(transition_of("Rest", 0)->after, WILE_SECONDS(1));
    assert_int_equal(transition_of("Rest", 0)->after_longest, WILE_SECONDS(3));
    assert_string_equal(transition_of("Stunned", 0)->after_computed, "hp");

    const wile_transition_info *heard = transition_of("Calm", 2);
    const wile_action_info *action = wile_view_action(chart, heard->actions.first);
    assert_int_equal(heard->events.items[0], wile_find_event(chart, EV_NOISE));
    assert_true(action->kind == WILE_ACTION_CALL && action->has_argument && action->argument == 7);
    assert_string_equal(action->name, "listen");
    assert_int_equal(action->place.line, heard->place.line);
}

RULE(the_view_describes_events_and_variables)
{
    const wile_event_info *event = wile_view_event(chart, wile_find_event(chart, EV_NOISE));
    const wile_payload_info *member = event->members;
    assert_string_equal(event->name, "noise");
    assert_true(event->id == EV_NOISE && event->completes == -1);
    assert_true(event->payload_size == sizeof(noise) && event->member_count == 1);
    assert_string_equal(member->name, "loudness");
    assert_true(member->type == WILE_TYPE_FLOAT && member->offset == offsetof(noise, loudness));
    assert_int_equal(wile_view_event(chart, wile_find_event(chart, EV_CLEAR))->prefix,
                     wile_find_event(chart, EV_ALERT));
    assert_int_equal(wile_event_id(chart, "alert.red"), EV_ALERT);

    const wile_variable_info *alarms =
        wile_view_variable(chart, wile_find_variable(chart, "alarms"));
    assert_string_equal(alarms->name, "alarms");
    assert_string_equal(alarms->first, "0");
    assert_true(alarms->type == WILE_TYPE_DOUBLE && !alarms->is_field && alarms->place.line > 0);
}

static void use_chart(const wile_row *outline)
{
    wile_chart_destroy(chart);
    chart = wile_chart_create(outline, NULL, &report);
    assert_string_equal(report.text, "");
}

RULE(a_field_has_its_members_type)
{
    typedef struct wide {
        bool a;
        int8_t b;
        uint8_t c;
        int16_t d;
        uint16_t e;
        int32_t f;
        uint32_t g;
        int64_t h;
        uint64_t i;
    } wide;
    WILE_CHART(fields, WILE_STATE("A"),
        WILE_FIELD(wide, a), WILE_FIELD(wide, b), WILE_FIELD(wide, c), WILE_FIELD(wide, d), WILE_FIELD(wide, e),
        WILE_FIELD(wide, f), WILE_FIELD(wide, g), WILE_FIELD(wide, h), WILE_FIELD(wide, i));
    const wile_type types[] = {WILE_TYPE_BOOL,   WILE_TYPE_INT8,   WILE_TYPE_UINT8,
                               WILE_TYPE_INT16,  WILE_TYPE_UINT16, WILE_TYPE_INT32,
                               WILE_TYPE_UINT32, WILE_TYPE_INT64,  WILE_TYPE_UINT64};
    use_chart(fields);
    for (int i = 0; i < 9; i++) {
        const char name[] = {(char)('a' + i), '\0'};
        assert_int_equal(wile_view_variable(chart, wile_find_variable(chart, name))->type,
                         types[i]);
    }
}

RULE(choices_lead_to_a_completion)
{
    WILE_CHART(choices, WILE_USE(bindings),
        WILE_STATE("Decide", WILE_GO("Over", WILE_ON_DONE),
            WILE_CHOICE("Draw", WILE_GO("Wrong", WILE_WEIGHT(0)), WILE_GO("Rank", WILE_WEIGHT(2))),
            WILE_CHOICE("Rank", WILE_GO("Wrong", WILE_SCORE("1")), WILE_GO("Done", WILE_SCORE("hp"))),
            WILE_STATE("Wrong"), WILE_FINAL("Done")),
        WILE_STATE("Over"));
    use_chart(choices);
    assert_ok(wile_start(&env, chart, first));
    assert_true(is_in(first, "Over"));
    assert_int_equal(wile_view_state(chart, state_named("Draw"))->kind, WILE_KIND_CHOICE);
    assert_string_equal(transition_of("Draw", 1)->weight, "2");
    assert_string_equal(transition_of("Rank", 1)->score, "hp");
    assert_true(wile_event_id(chart, "done.state.Decide") >= WILE_EVENT_RESERVED);
}

RULE(histories_have_defaults_and_a_transition_may_aim_at_two_regions)
{
    WILE_CHART(body, WILE_USE(bindings),
        WILE_INITIAL("Wait", WILE_SET("hp", "9")),
        WILE_PARALLEL("Both",
            WILE_STATE("Arms", WILE_ALLOW("dead-end"),
                WILE_GO("Down", WILE_ON_NAME("stun"), WILE_LOCAL, WILE_ALLOW("flicker")),
                WILE_STATE("Down"), WILE_STATE("Up"), WILE_HISTORY_STATE("H", WILE_INITIAL("Up"))),
            WILE_STATE("Legs",
                WILE_STATE("Stand"), WILE_STATE("Kneel"), WILE_DEEP_HISTORY_STATE("D", WILE_INITIAL("Kneel")))),
        WILE_STATE("Wait", WILE_GO("H", WILE_AND("D"), WILE_ON_ANY)));
    use_chart(body);
    assert_ok(wile_start(&env, chart, first));
    assert_true(first->hp == 9 && wile_view_state(chart, 0)->initial_actions.count == 1);
    assert_ok(wile_send(&env, chart, first, EV_ALERT, NULL, 0));
    assert_true(is_in(first, "Up") && is_in(first, "Kneel"));
    assert_ok(wile_send(&env, chart, first, EV_STUN, NULL, 0));
    assert_true(is_in(first, "Down") && is_in(first, "Kneel"));
    assert_true(transition_of("Wait", 0)->wildcard && transition_of("Arms", 0)->local);
    assert_string_equal(transition_of("Arms", 0)->allow, "flicker");
    assert_string_equal(wile_view_state(chart, state_named("Arms"))->allow, "dead-end");
    assert_int_equal(wile_view_state(chart, state_named("H"))->kind, WILE_KIND_HISTORY);
    assert_int_equal(wile_view_state(chart, state_named("D"))->kind, WILE_KIND_DEEP_HISTORY);
}

RULE(a_chart_raises_sends_cancels_and_repeats)
{
    WILE_CHART(clock, WILE_USE(bindings), WILE_LIMIT(WILE_LIMIT_QUEUED, 4), WILE_LIMIT(WILE_LIMIT_DELAYED, 2),
        WILE_STATE("Run",
            WILE_ON_ENTER(WILE_SEND(EV_STUN, WILE_SECONDS(2)), WILE_SEND(EV_ALERT, WILE_SECONDS(3), "late")),
            WILE_ON_UPDATE(WILE_SET("hp", "hp + 1")),
            WILE_ON_EXIT(WILE_CANCEL("late"), WILE_RAISE(EV_CLEAR)),
            WILE_STAY(WILE_EVERY(WILE_SECONDS(1)), WILE_SET("hp", "hp * 10")),
            WILE_GO("Down", WILE_ON(EV_STUN))),
        WILE_STATE("Down", WILE_GO("Up", WILE_ON(EV_CLEAR))),
        WILE_STATE("Up", WILE_GO("Run", WILE_ON(EV_ALERT))));
    use_chart(clock);
    assert_ok(wile_start(&env, chart, first));
    for (int i = 0; i < 4; i++)
        assert_ok(wile_tick(&env, chart, first, WILE_SECONDS(1)));
    assert_true(first->hp == 51 && is_in(first, "Up"));

    const wile_state_info *run = wile_view_state(chart, state_named("Run"));
    const wile_action_info *send = wile_view_action(chart, run->entry.first);
    const wile_action_info *set = wile_view_action(chart, run->update.first);
    assert_int_equal(transition_of("Run", 0)->every, WILE_SECONDS(1));
    assert_true(send->kind == WILE_ACTION_SEND && send->delay == WILE_SECONDS(2));
    assert_int_equal(send->event, wile_find_event(chart, EV_STUN));
    assert_int_equal(set->kind, WILE_ACTION_ASSIGN);
    assert_string_equal(set->expression, "hp + 1");
    assert_int_equal(wile_view_action(chart, run->exit.first)->kind, WILE_ACTION_CANCEL);
    assert_int_equal(wile_view_action(chart, run->exit.first + 1)->kind, WILE_ACTION_RAISE);
}

static void *no_memory(void *user, size_t size)
{
    (void)user, (void)size;
    return NULL;
}

RULE(a_mistake_or_a_lack_of_memory_is_reported)
{
    WILE_CHART(wrong, WILE_STATE("A", WILE_GO("Nowhere")));
    wile_options options = {
        .allocator = counting_allocator(), .on_diagnostic = on_diagnostic, .user = &out};
    assert_null(wile_chart_create(wrong, &options, &report));
    assert_status(report.status, WILE_ERROR_INVALID);
    assert_contains(out.bytes, "charts.c error [] ");
    assert_contains(out.bytes, "Nowhere");
    options = (wile_options){.allocator = options.allocator};
    options.allocator.allocate = no_memory;
    assert_null(wile_chart_create(stealth, &options, &report));
    assert_status(report.status, WILE_ERROR_MEMORY);
}

RULE(a_builder_edits_a_copy)
{
    WILE_CHART(nap, WILE_STATE("Nap"));
    wile_builder *builder = wile_builder_create(chart, NULL);
    assert_ok(wile_builder_remove_transition(builder, "Awake", "Stunned", 0));
    assert_ok(wile_builder_remove_state(builder, "Stunned"));
    assert_ok(wile_builder_add(builder, "Alive", nap));
    WILE_ADD(builder, "Awake", WILE_GO("Nap", WILE_ON(EV_STUN)));
    wile_chart *edited = wile_builder_build(builder, &report);
    wile_builder_destroy(builder);
    assert_ok(wile_start(&env, edited, first));
    assert_ok(wile_send(&env, edited, first, EV_STUN, NULL, 0));
    assert_string_equal(wile_active_name(&env, edited, first), "Nap");
    assert_int_equal(wile_find_state(edited, "Stunned", NULL), -1);
    wile_chart_destroy(edited);
}

SUITE(charts, TEST(the_view_describes_the_chart_and_its_states),
      TEST(the_view_describes_transitions_and_actions),
      TEST(the_view_describes_events_and_variables), TEST(a_field_has_its_members_type),
      TEST(choices_lead_to_a_completion),
      TEST(histories_have_defaults_and_a_transition_may_aim_at_two_regions),
      TEST(a_chart_raises_sends_cancels_and_repeats),
      TEST(a_mistake_or_a_lack_of_memory_is_reported), TEST(a_builder_edits_a_copy));
