#include "chart/names.h"

#include "base/report.h"

#include <string.h>

enum { BY_NAME, BY_ALIAS };

/* A reference as a path. `whole` keeps it in one piece, for a name with a slash in it. */
typedef struct name_path {
    const char *start, *end;
    bool whole;
} name_path;

typedef struct name_matches {
    int states[2];
    int count;
} name_matches;

static bool join_group(wile__names *names, wile__arena *arena, int by, const char *word, int state)
{
    int *index = wile__map_at(&names->words, arena, by, word, strlen(word));
    struct wile__namesakes *groups = wile__arena_grow(arena, names->groups, names->group_count,
                                                      &names->group_capacity, sizeof *groups);
    names->groups = groups ? groups : names->groups;
    if (!index || !groups)
        return false;
    if (*index < 0)
        *index = names->group_count++;
    struct wile__namesakes *group = &groups[*index];
    int *states =
        wile__arena_grow(arena, group->states, group->count, &group->capacity, sizeof(int));
    if (!states)
        return false;
    group->states = states;
    states[group->count++] = state;
    return true;
}

int wile__names_add(wile__names *names, wile__arena *arena, wile__named state, const char *alias)
{
    wile__named *states =
        wile__arena_grow(arena, names->states, names->count, &names->capacity, sizeof state);
    if (!states)
        return -1;
    int index = names->count++;
    names->states = states;
    states[index] = state;
    if (!index)
        return 0;
    int *child =
        wile__map_at(&names->children, arena, state.parent, state.name, strlen(state.name));
    if (!child || !join_group(names, arena, BY_NAME, state.name, index) ||
        (alias && !join_group(names, arena, BY_ALIAS, alias, index)))
        return -1;
    if (*child < 0 || states[*child].removed)
        *child = index;
    return index;
}

int wile__names_child(const wile__names *names, int parent, const char *name, size_t length)
{
    int child = wile__map_get(&names->children, parent, name, length);
    return child >= 0 && !names->states[child].removed ? child : -1;
}

bool wile__names_within(const wile__names *names, int state, int ancestor)
{
    while (state > ancestor)
        state = names->states[state].parent;
    return state == ancestor;
}

static size_t part_length(name_path path, const char *part)
{
    return path.whole ? (size_t)(path.end - part) : strcspn(part, "/");
}

static int walk_down(const wile__names *names, int state, name_path path)
{
    for (const char *part = path.start; state >= 0 && part <= path.end;) {
        size_t length = part_length(path, part);
        state = wile__names_child(names, state, part, length);
        part += length + 1;
    }
    return state;
}

static const struct wile__namesakes *find_group(const wile__names *names, int by, const char *word,
                                                size_t length)
{
    int index = wile__map_get(&names->words, by, word, length);
    return index < 0 ? NULL : &names->groups[index];
}

int wile__names_unique(const wile__names *names, const char *name)
{
    const struct wile__namesakes *group = find_group(names, BY_NAME, name, strlen(name));
    return group && group->count == 1 ? group->states[0] : -1;
}

/* In document order the descendants of a state are a run, which starts here. */
static int first_after(const struct wile__namesakes *group, int scope)
{
    int low = 0;
    for (int high = group->count; low < high;) {
        int middle = low + (high - low) / 2;
        if (group->states[middle] > scope)
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

/* Up to two matches below `scope`, each through a member of `group` that stands `level` parts into
 * the path. With no path, the members themselves match. */
static name_matches match_group(const wile__names *names, int scope,
                                const struct wile__namesakes *group, const name_path *path,
                                int level)
{
    name_matches matches = {{0, 0}, 0};
    for (int i = group ? first_after(group, scope) : 0;
         group && i < group->count && matches.count < 2; i++) {
        int state = group->states[i];
        if (!wile__names_within(names, state, scope)) {
            if (names->in_document_order)
                break;
            continue;
        }
        int base = state;
        for (int up = 0; path && up <= level && base >= scope; up++)
            base = names->states[base].parent;
        int found = base < scope ? -1 : path ? walk_down(names, base, *path) : state;
        if (found >= 0 && !names->states[state].removed && wile__names_within(names, found, state))
            matches.states[matches.count++] = found;
    }
    return matches;
}

/* The rarest part of the path leads the search, so that many mounts of one part stay cheap. */
static name_matches match_path(const wile__names *names, int scope, name_path path)
{
    int direct = walk_down(names, scope, path);
    if (direct >= 0)
        return (name_matches){{direct, 0}, 1};
    const struct wile__namesakes *rarest = NULL;
    int rarest_level = 0;
    int level = 0;
    for (const char *part = path.start; part <= path.end;
         part += part_length(path, part) + 1, level++) {
        const struct wile__namesakes *group =
            find_group(names, BY_NAME, part, part_length(path, part));
        if (!group)
            return (name_matches){{0, 0}, 0};
        if (!rarest || group->count < rarest->count) {
            rarest = group;
            rarest_level = level;
        }
    }
    return match_group(names, scope, rarest, &path, rarest_level);
}

static name_matches match_reference(const wile__names *names, int scope, const char *reference)
{
    size_t length = strlen(reference);
    const struct wile__namesakes *aliased = find_group(names, BY_ALIAS, reference, length);
    name_matches matches = match_group(names, 0, aliased, NULL, 0);
    if (matches.count == 1)
        return matches;
    for (matches.count = 0; scope >= 0 && !matches.count; scope = names->states[scope].parent) {
        matches = match_path(names, scope, (name_path){reference, reference + length, true});
        if (!matches.count && strchr(reference, '/'))
            matches = match_path(names, scope, (name_path){reference, reference + length, false});
        if (!matches.count)
            matches = match_group(names, scope, aliased, NULL, 0);
    }
    if (!matches.count && *reference == '/') {
        matches.states[0] =
            walk_down(names, 0, (name_path){reference + 1, reference + length, false});
        matches.count = matches.states[0] >= 0;
    }
    return matches;
}

void wile__names_path(const wile__names *names, int state, int parts, wile__text *text)
{
    const wile__named *named = &names->states[state];
    if (parts > 1 && named->parent > 0) {
        wile__names_path(names, named->parent, parts - 1, text);
        wile__text_add(text, "/");
    }
    wile__text_add(text, named->name);
}

static void explain_unknown(const wile__names *names, const char *reference, wile__text *problem)
{
    const char *slash = strrchr(reference, '/');
    wile__suggestion suggestion = {.wrong = slash ? slash + 1 : reference};
    int best = 0;
    for (int state = 1; state < names->count; state++) {
        if (!names->states[state].removed)
            wile__suggest(&suggestion, names->states[state].name);
        best = suggestion.best == names->states[state].name ? state : best;
    }
    char buffer[256];
    wile__text path = wile__text_fixed(buffer, sizeof buffer);
    wile__names_path(names, best, slash ? names->count : 1, &path);
    suggestion.best = best ? buffer : NULL;
    wile__text_printf(problem, "no state named %s", reference);
    wile__text_suggestion(problem, &suggestion, "add it, or name another");
}

int wile__names_resolve(const wile__names *names, int scope, const char *reference,
                        wile__text *problem)
{
    name_matches matches = match_reference(names, scope, reference);
    if (matches.count == 1)
        return matches.states[0];
    if (problem && !matches.count) {
        explain_unknown(names, reference, problem);
    } else if (problem) {
        wile__text_printf(problem, "%s is ambiguous; write a path, such as ", reference);
        wile__names_path(names, matches.states[0], names->count, problem);
        wile__text_add(problem, " or ");
        wile__names_path(names, matches.states[1], names->count, problem);
    }
    return matches.count ? WILE_NAME_AMBIGUOUS : WILE_NAME_UNKNOWN;
}
