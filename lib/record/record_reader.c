/* Turns a recording's records into a flat run of entries, in one pass. Each chart is made again
 * from its rows, so that every index can be checked against it. A step record such as
 *
 *     sent, 0 ns later, event 2 with damage = 60, one verdict, hp = 40
 *
 * becomes the entries STEP, EVENT, PAYLOAD, VERDICTS, VERDICT and VALUE. The cursor turns bad at
 * the first thing that makes no sense, and from then on nothing is passed on. */
#include "record/record_reader.h"

#include "base/number.h"
#include "base/report.h"
#include "chart/draft.h"
#include "record/cursor.h"

#include <limits.h>
#include <wile/chart.h>
#include <wile/why.h>

/* What the records of one slot so far have settled. */
typedef struct slot_state {
    const wile_chart *chart; /* NULL before a key whose chart is known */
    int agent;
    uint64_t serial;
    wile_time time, pace;
} slot_state;

typedef struct reader {
    wile__recording *recording;
    const char *file;
    wile_report *report;
    wile_status status;
    wile__recorded_fn *on_entry;
    void *user;
    wile__map charts; /* by id */
    slot_state *slots;
    int slot_capacity, chart_capacity, agent_capacity;
    wile__cursor body; /* of the record in hand */
    slot_state *slot;
} reader;

static void out_of_memory(reader *r)
{
    r->status = wile__fail(r->report, WILE_ERROR_MEMORY, "%s: error: out of memory", r->file);
}

static void pass_on(reader *r, wile__recorded entry)
{
    if (r->body.bad || r->status < 0)
        return;
    entry.agent = r->slot->agent;
    entry.chart = r->slot->chart;
    if (!r->on_entry(r->user, &entry))
        out_of_memory(r);
}

static void pass_index(reader *r, wile__entry_kind kind, int index)
{
    pass_on(r, (wile__recorded){.kind = kind, .index = index});
}

static const char *copy_string(reader *r, wile__arena *arena)
{
    size_t length;
    const char *bytes = wile__cursor_string(&r->body, &length);
    return bytes ? wile__arena_string(arena, bytes, length) : NULL;
}

static wile_row read_row(reader *r, wile__arena *arena)
{
    wile_row row = {.kind = (wile_row_kind)wile__cursor_index(&r->body, WILE_ROW_KIND_ROOM)};
    wile__cursor_expect(&r->body, wile__row_traits(row.kind) != 0);
    if (row.kind == WILE_ROW_END ||
        !wile__cursor_expect(&r->body, !wile__row_has(row.kind, WILE_ROW_IS_STRUCTURE)))
        return (wile_row){.kind = WILE_ROW_END};
    int unused;
    row.text = copy_string(r, arena);
    row.detail = copy_string(r, arena);
    row.a = wile__cursor_signed(&r->body);
    row.b = wile__cursor_signed(&r->body);
    row.c = wile__cursor_signed(&r->body);
    row.number = wile__cursor_value(&r->body, 1, &unused);
    return row;
}

/* An outline has no length, so this makes sure that it ends where the record does. */
static const wile_row *read_outline(reader *r, wile__arena *arena)
{
    wile_row *rows = NULL;
    int capacity = 0;
    for (int count = 0, depth = 1; depth > 0; count++) {
        rows = wile__arena_grow(arena, rows, count, &capacity, sizeof *rows);
        if (!rows)
            return NULL;
        rows[count] = read_row(r, arena);
        depth += wile__opens_block(rows[count].kind) - (rows[count].kind == WILE_ROW_END);
    }
    wile__cursor_expect(&r->body, !wile__cursor_more(&r->body));
    return rows;
}

static wile_chart *make_chart(reader *r)
{
    wile__arena scratch = {.allocator = r->recording->arena.allocator};
    const wile_row *outline = read_outline(r, &scratch);
    wile_chart *chart = NULL;
    if (scratch.failed) {
        out_of_memory(r);
    } else if (!r->body.bad) {
        wile_options options = {.allocator = scratch.allocator,
                                .allow_unbound = true,
                                .allow_unsupported = true,
                                .names_its_guards_ = r->recording->version > 1};
        wile_report problems;
        chart = wile_chart_create(outline, &options, &problems);
        if (!chart)
            r->status = wile__fail(r->report, problems.status,
                                   "%s: error: cannot make the recording's chart\n%s", r->file,
                                   problems.text);
    }
    wile__arena_free(&scratch);
    return chart;
}

static void read_chart(reader *r)
{
    wile__recording *recording = r->recording;
    const char *id = (const char *)wile__cursor_take(&r->body, 4).at;
    uint64_t numbering = wile__cursor_fixed(&r->body, 4);
    if (r->body.bad || wile__map_get(&r->charts, 0, id, 4) >= 0)
        return;
    int *index = wile__map_at(&r->charts, &recording->arena, 0, id, 4);
    wile_chart **charts =
        wile__arena_grow(&recording->arena, recording->charts, recording->chart_count,
                         &r->chart_capacity, sizeof(wile_chart *));
    recording->charts = charts ? charts : recording->charts;
    wile_chart *chart = index && charts ? make_chart(r) : NULL;
    if (!chart)
        return;
    *index = recording->chart_count++;
    charts[*index] = chart;
    if (numbering != wile__record_numbering(chart))
        r->status = wile__fail(r->report, WILE_ERROR_INVALID,
                               "%s: error: the records do not fit their chart; use the version of "
                               "Wilechart that recorded them",
                               r->file);
}

static int count_wholes(wile__cursor ahead)
{
    int count = 0;
    for (; wile__cursor_more(&ahead) && count < INT_MAX; count++)
        wile__cursor_whole(&ahead);
    return count;
}

static void read_resting(reader *r)
{
    pass_index(r, WILE_ENTRY_RESTING, count_wholes(r->body));
    int states = wile_view_chart(r->slot->chart)->state_count;
    while (wile__cursor_more(&r->body)) {
        int item = wile__cursor_index(&r->body, 2 * states);
        pass_index(r, item % 2 ? WILE_ENTRY_FROZEN : WILE_ENTRY_PAUSED, item / 2);
    }
}

static void read_active(reader *r)
{
    pass_index(r, WILE_ENTRY_ACTIVE, count_wholes(r->body));
    int states = wile_view_chart(r->slot->chart)->state_count;
    while (wile__cursor_more(&r->body))
        pass_index(r, WILE_ENTRY_STATE, wile__cursor_index(&r->body, states));
}

static wile_time read_time(reader *r)
{
    uint64_t time = wile__cursor_whole(&r->body);
    return wile__cursor_expect(&r->body, time <= WILE_TIME_MAX) ? (wile_time)time : 0;
}

static bool add_agent(reader *r, const char *name, size_t length)
{
    wile__recording *recording = r->recording;
    const char **names =
        wile__arena_grow(&recording->arena, recording->names, recording->agent_count,
                         &r->agent_capacity, sizeof *names);
    if (!names)
        return false;
    recording->names = names;
    names[recording->agent_count] = wile__arena_string(&recording->arena, name ? name : "", length);
    r->slot->agent = recording->agent_count++;
    return !recording->arena.failed;
}

static void read_key(reader *r)
{
    slot_state *slot = r->slot;
    size_t length;
    uint64_t serial = wile__cursor_whole(&r->body);
    const char *name = wile__cursor_string(&r->body, &length);
    const char *id = (const char *)wile__cursor_take(&r->body, 4).at;
    wile_time time = read_time(r);
    /* A ring may have overwritten the chart. It comes again, and so does the key. */
    int chart = r->body.bad ? -1 : wile__map_get(&r->charts, 0, id, 4);
    const wile_chart *before = slot->serial == serial ? slot->chart : NULL;
    slot->chart = chart < 0 ? NULL : r->recording->charts[chart];
    slot->serial = serial;
    slot->pace = 0;
    if (chart < 0 || (!before && !add_agent(r, name, length)))
        return;
    if (slot->chart != before)
        pass_index(r, WILE_ENTRY_CHART, chart);
    if (!before) {
        slot->time = time;
        pass_on(r, (wile__recorded){WILE_ENTRY_STEP, .index = WILE_CAUSE_ATTACH, .detail = time});
        read_active(r);
    }
}

static void read_values(reader *r, uint64_t flags)
{
    if (flags & WILE_RECORD_AFTERWARDS)
        pass_index(r, WILE_ENTRY_AFTERWARDS, 0);
    int variables = wile_view_chart(r->slot->chart)->variable_count;
    while (wile__cursor_more(&r->body)) {
        wile__recorded entry = {.kind = WILE_ENTRY_VALUE};
        entry.value = wile__cursor_value(&r->body, variables, &entry.index);
        pass_on(r, entry);
    }
}

static void read_event(reader *r)
{
    int64_t index = wile__cursor_signed(&r->body);
    int64_t id = index == -1 ? wile__cursor_signed(&r->body) : 0;
    if (!wile__cursor_expect(&r->body,
                             index >= -1 && index < wile_view_chart(r->slot->chart)->event_count))
        return;
    pass_on(r, (wile__recorded){WILE_ENTRY_EVENT, .index = (int)index, .detail = id});
    int members = index < 0 ? 0 : wile_view_event(r->slot->chart, (int)index)->member_count;
    for (int left = wile__cursor_index(&r->body, members + 1); left > 0; left--) {
        wile__recorded entry = {.kind = WILE_ENTRY_PAYLOAD};
        entry.value = wile__cursor_value(&r->body, members, &entry.index);
        pass_on(r, entry);
    }
}

/* Whether the recorder could have written this verdict. */
static bool verdict_is_sound(const wile_chart_info *info, int reason, int64_t transition,
                             int64_t detail)
{
    int64_t least = reason == WILE_WHY_DEFERRED ? -1 : 0;
    if (transition < least || transition >= info->transition_count)
        return false;
    switch (reason) {
    case WILE_WHY_FIRES:
    case WILE_WHY_GUARD_FALSE:
    case WILE_WHY_TOO_SOON:
    case WILE_WHY_COOLING:
    case WILE_WHY_NOT_HELD:
    case WILE_WHY_NO_MERIT:
    case WILE_WHY_SPENT:
    case WILE_WHY_REPEATS:
        return detail >= 0;
    case WILE_WHY_OUTRANKED:
    case WILE_WHY_UNDECIDED:
        return detail >= -1 && detail < info->transition_count;
    case WILE_WHY_DEFERRED:
    case WILE_WHY_FROZEN:
        return detail >= 0 && detail < info->state_count;
    default:
        return false;
    }
}

/* Or one of the things that can stand in a verdict's place. */
static wile__recorded read_verdict(reader *r)
{
    const wile_chart_info *info = wile_view_chart(r->slot->chart);
    int reason = wile__cursor_index(&r->body, WILE_RECORD_WRITTEN_ANSWER + 1);
    if (reason == WILE_RECORD_OMITTED)
        return (wile__recorded){.kind = WILE_ENTRY_OMITTED};
    if (reason == WILE_RECORD_ANSWER) {
        wile__recorded answer = {.kind = WILE_ENTRY_ANSWER};
        answer.detail = wile__cursor_index(&r->body, 2);
        answer.value = wile__cursor_value(&r->body, info->predicate_count, &answer.index);
        return answer;
    }
    if (reason == WILE_RECORD_WRITTEN_ANSWER) {
        wile__recorded answer = {.kind = WILE_ENTRY_WRITTEN_ANSWER};
        answer.detail = wile__cursor_index(&r->body, 2);
        answer.index = wile__cursor_index(&r->body, info->predicate_count);
        answer.text = wile__cursor_string(&r->body, &answer.length);
        return answer;
    }
    int64_t transition = wile__cursor_signed(&r->body);
    int64_t detail = wile__cursor_signed(&r->body);
    wile__cursor_expect(&r->body, verdict_is_sound(info, reason, transition, detail));
    return (wile__recorded){WILE_ENTRY_VERDICT, .index = (int)transition, .reason = reason,
                            .detail = detail};
}

static void read_choice(reader *r)
{
    pass_index(r, WILE_ENTRY_CHOICE, 0);
    while (wile__cursor_more(&r->body)) {
        wile__recorded entry = read_verdict(r);
        if (entry.kind == WILE_ENTRY_VERDICT) {
            int unused = 0;
            wile__cursor_expect(&r->body, entry.index >= 0);
            entry.kind = WILE_ENTRY_BRANCH;
            entry.value = wile__cursor_value(&r->body, 1, &unused);
            entry.chance = wile__cursor_value(&r->body, 1, &unused);
        }
        pass_on(r, entry);
    }
}

static void read_step(reader *r, uint64_t flags)
{
    slot_state *slot = r->slot;
    int cause = flags & WILE_RECORD_PLAIN_TICK ? WILE_CAUSE_TICK
                                               : wile__cursor_index(&r->body, WILE_CAUSE_COUNT);
    wile_time passed = flags & WILE_RECORD_SAME_PACE ? slot->pace : read_time(r);
    if (!wile__cursor_expect(&r->body, passed <= WILE_TIME_MAX - slot->time))
        return;
    slot->time += passed;
    slot->pace = cause == WILE_CAUSE_TICK ? passed : slot->pace;
    pass_on(r, (wile__recorded){WILE_ENTRY_STEP, .index = cause, .detail = passed});
    if (wile__cause_has_event((wile__record_cause)cause))
        read_event(r);
    if (flags & WILE_RECORD_VERDICTS) {
        int count = wile__cursor_index(&r->body, INT_MAX);
        pass_index(r, WILE_ENTRY_VERDICTS, count);
        while (count-- > 0 && !r->body.bad)
            pass_on(r, read_verdict(r));
    }
    read_values(r, 0);
}

/* A record that is one entry: an index below `count` unless that is negative, and perhaps a text.
 */
static void read_single(reader *r, wile__entry_kind kind, int count, bool has_text)
{
    wile__recorded entry = {.kind = kind};
    if (count >= 0)
        entry.index = wile__cursor_index(&r->body, count);
    if (has_text)
        entry.text = wile__cursor_string(&r->body, &entry.length);
    wile__cursor_expect(&r->body, !wile__cursor_more(&r->body));
    pass_on(r, entry);
}

/* Any record but a chart or a key. */
static void read_agent_record(reader *r, uint64_t head)
{
    const wile_chart_info *info = wile_view_chart(r->slot->chart);
    uint64_t kind = head & WILE_RECORD_KIND_BITS;
    if (kind == WILE_RECORD_ESCAPE)
        kind = wile__cursor_whole(&r->body);
    /* clang-format off */
    switch (kind) {
    case WILE_RECORD_STEP:       read_step(r, head); break;
    case WILE_RECORD_ACTIVE:     read_active(r); break;
    case WILE_RECORD_VALUES:     read_values(r, head); break;
    case WILE_RECORD_CHOICE:     read_choice(r); break;
    case WILE_RECORD_EXIT:       read_single(r, WILE_ENTRY_EXIT, info->state_count, false); break;
    case WILE_RECORD_TRANSITION: read_single(r, WILE_ENTRY_TRANSITION, info->transition_count, false); break;
    case WILE_RECORD_ENTER:      read_single(r, WILE_ENTRY_ENTER, info->state_count, false); break;
    case WILE_RECORD_ACTION:     read_single(r, WILE_ENTRY_ACTION, info->action_count, false); break;
    case WILE_RECORD_LOG:        read_single(r, WILE_ENTRY_LOG, info->action_count, true); break;
    case WILE_RECORD_DROPPED:    read_single(r, WILE_ENTRY_DROPPED, -1, false); break;
    case WILE_RECORD_DEFERRED:   read_single(r, WILE_ENTRY_DEFERRED, -1, false); break;
    case WILE_RECORD_ERROR:      read_single(r, WILE_ENTRY_ERROR, -1, true); break;
    case WILE_RECORD_CALL:       read_single(r, WILE_ENTRY_CALL, info->action_count, true); break;
    case WILE_RECORD_CUT_SHORT:  read_single(r, WILE_ENTRY_CUT_SHORT, -1, false); break;
    case WILE_RECORD_RESTING:    read_resting(r); break;
    case WILE_RECORD_BROKEN:     read_single(r, WILE_ENTRY_BROKEN, info->property_count, true); break;
    default:                     wile__cursor_expect(&r->body, false); break;
    }
    /* clang-format on */
}

static void read_record(reader *r)
{
    uint64_t head = wile__cursor_fixed(&r->body, 1);
    uint64_t kind = head & WILE_RECORD_KIND_BITS;
    if (kind == WILE_RECORD_CHART) {
        read_chart(r);
        return;
    }
    int slot = wile__cursor_index(&r->body, WILE_RECORD_MAX_SLOTS);
    r->slots =
        wile__arena_grow(&r->recording->arena, r->slots, slot, &r->slot_capacity, sizeof *r->slots);
    if (!r->slots || r->body.bad)
        return;
    r->slot = &r->slots[slot];
    /* A ring may have overwritten a slot's key. Its records are skipped until the next one. */
    if (kind == WILE_RECORD_KEY)
        read_key(r);
    else if (r->slot->chart)
        read_agent_record(r, head);
}

/* Returns the cause for which the file is refused, or NULL. */
static const char *refusal(wile__cursor *file, wile__recording *recording)
{
    enum { LETTERS = WILE_RECORD_SIGNATURE_SIZE - 1 };
    size_t size = (size_t)(file->end - file->at);
    if (!size)
        return "the file is empty";
    if (memcmp(file->at, WILE_RECORD_SIGNATURE, size < LETTERS ? size : LETTERS) != 0)
        return "this is not a recording; make one with a wile_recorder or `wile run --record FILE`";
    wile__cursor_take(file, LETTERS);
    uint64_t newline = wile__cursor_fixed(file, 1);
    uint64_t version = wile__cursor_fixed(file, 1);
    if (file->bad)
        return "the recording ends within its header";
    if (newline == '\r')
        return "the recording's line endings were changed; open its file with \"wb\", and keep it "
               "as binary in version control";
    if (newline != '\n' || !version)
        return "the recording's header is damaged";
    recording->version = (int)version;
    return version > WILE_RECORD_VERSION ? "the recording is in a newer format; upgrade Wilechart"
                                         : NULL;
}

/* Returns NULL, or what is wrong with the next record. */
static const char *next_record(wile__cursor *file, wile__cursor *body)
{
    uint64_t size = wile__cursor_whole(file);
    *body = wile__cursor_take(file, size);
    uint64_t check = wile__cursor_fixed(file, WILE_RECORD_CHECK_SIZE);
    if (file->bad)
        return "cut short";
    return size && check == (wile__crc32(0, body->at, (size_t)size) & 0xFFFF) ? NULL : "damaged";
}

wile_status wile__recording_read(wile__recording *recording, const char *file, const void *bytes,
                                 size_t size, wile__recorded_fn *on_entry, void *user,
                                 wile_report *report)
{
    reader r = {recording, file, report, .on_entry = on_entry, .user = user};
    const unsigned char *start = size ? bytes : "";
    wile__cursor rest = {.at = start, .end = start + size};
    const char *problem = refusal(&rest, recording);
    if (problem)
        return wile__fail(report, WILE_ERROR_INVALID, "%s: error: %s", file, problem);
    recording->whole_size = (size_t)(rest.at - start);
    while (wile__cursor_more(&rest) && !(problem = next_record(&rest, &r.body))) {
        read_record(&r);
        if (recording->arena.failed)
            out_of_memory(&r);
        if (r.status < 0)
            return r.status;
        if (r.body.bad)
            return wile__fail(report, WILE_ERROR_INVALID,
                              "%s: error: the record at byte %zu makes no sense", file,
                              recording->whole_size);
        recording->whole_size = (size_t)(rest.at - start);
        recording->record_count++;
    }
    if (!recording->agent_count)
        return wile__fail(report, WILE_ERROR_INVALID, "%s: error: the recording %s%s%s", file,
                          problem ? "is " : "holds no agent; see wile_recorder_attach",
                          problem ? problem : "", problem ? " before its first agent" : "");
    if (!problem)
        return wile__fail(report, WILE_OK, "%s", "");
    return wile__fail(report, WILE_OK,
                      "%s: warning: the recording is %s at byte %zu of %zu; the %zu whole records "
                      "before it are shown",
                      file, problem, recording->whole_size, size, recording->record_count);
}

void wile__recording_free(wile__recording *recording)
{
    for (int i = 0; i < recording->chart_count; i++)
        wile_chart_destroy(recording->charts[i]);
    wile__arena_free(&recording->arena);
    *recording = (wile__recording){.arena = recording->arena};
}
