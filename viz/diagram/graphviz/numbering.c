#include "numbering.h"

#include "base/map.h"

#include <string.h>

#if WILE_GRAPHVIZ_MAJOR >= 13

Agiddisc_t *wile__numbering_make(wile__arena *arena)
{
    (void)arena;
    return &AgIdDisc;
}

#else

/* cgraph's own ids are odd, or addresses. Ours are small and even: 2 for the first name. */
typedef struct numbering {
    Agiddisc_t discipline;
    wile__arena *arena;
    Agraph_t *graph;
    wile__map indices;
    char **names;
    int count, capacity;
} numbering;

static bool is_ours(const numbering *self, IDTYPE id)
{
    return id > 0 && id % 2 == 0 && id / 2 <= (IDTYPE)self->count;
}

static void *open_ids(Agraph_t *graph, Agdisc_t *disciplines)
{
    numbering *self = (numbering *)disciplines->id;
    self->graph = graph;
    return self;
}

static int add_name(numbering *self, char *text)
{
    char **names =
        wile__arena_grow(self->arena, self->names, self->count, &self->capacity, sizeof *names);
    if (!names)
        return -1;
    self->names = names;
    /* cgraph looks before any name for a mark that only its own strings have. */
    char *name = agstrdup(self->graph, text);
    int *index = wile__map_at(&self->indices, self->arena, 0, name, strlen(name));
    if (!index)
        return -1;
    names[self->count] = name;
    return *index = self->count++;
}

static long map_id(void *state, int kind, char *text, IDTYPE *id, int create)
{
    numbering *self = state;
    int index = -1;
    if (kind == AGRAPH && text) {
        index = wile__map_get(&self->indices, 0, text, strlen(text));
        index = index < 0 && create ? add_name(self, text) : index;
    }
    if (index < 0)
        return AgIdDisc.map(self->graph, kind, text, id, create);
    *id = 2 * (IDTYPE)index + 2;
    return 1;
}

static void free_id(void *state, int kind, IDTYPE id)
{
    const numbering *self = state;
    if (!is_ours(self, id))
        AgIdDisc.free(self->graph, kind, id);
}

static char *print_id(void *state, int kind, IDTYPE id)
{
    const numbering *self = state;
    return is_ours(self, id) ? self->names[id / 2 - 1] : AgIdDisc.print(self->graph, kind, id);
}

Agiddisc_t *wile__numbering_make(wile__arena *arena)
{
    numbering *self = WILE_NEW(arena, numbering, 1);
    if (!self)
        return NULL;
    *self = (numbering){.discipline = AgIdDisc, .arena = arena};
    self->discipline.open = open_ids;
    self->discipline.map = map_id;
    self->discipline.free = free_id;
    self->discipline.print = print_id;
    return &self->discipline;
}

#endif
