/* Random bytes nearly always break the XML, and so test little but expat. Most of these mutations
 * keep it well formed. */
#include <wile/detail/hints.h>

#include <stdint.h>
#include <string.h>

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t capacity);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed);

/* clang-format off */
static const char *const elements[] = {
    "<state id='a'></state>", "<state id='b'></state>", "<state></state>", "<final id='f'></final>",
    "<parallel id='p'></parallel>", "<parallel><state></state><state></state></parallel>",
    "<history id='h'></history>", "<history id='g' type='deep'></history>",
    "<initial><transition target='a'></transition></initial>", "<transition></transition>",
    "<transition target='a'></transition>", "<transition event='e' target='h'></transition>",
    "<transition event='wile.tick' target='b'></transition>", "<transition event='x' target='a b'/>",
    "<onentry><raise event='e'/></onentry>", "<onexit><send event='e' delay='1s' id='s'/></onexit>",
    "<wile:update></wile:update>", "<raise event='x'/>", "<cancel sendid='s'/>", "<log expr='v'/>",
    "<if cond='v'></if>", "<elseif cond='v'/>", "<else/>", "<assign location='v' expr='v + 1'/>",
    "<wile:call name='c' arg='1'/>", "<datamodel><data id='v' expr='1'/></datamodel>", "<script/>"};

static const char *const attributes[] = {
    " initial='a'", " target='p'", " type='internal'", " event='*'", " event='done.state.p'",
    " cond='In(a)'", " cond='_event.data.n'", " cond='g()'", " wile:name='a/b'", " wile:name='a'",
    " wile:priority='-1'", " wile:priority='9'", " wile:after='0s'", " wile:after-max='1s'",
    " wile:after-expr='v'", " wile:every='1s'", " wile:held='1s'", " wile:cooldown='1s'",
    " wile:score='v'", " wile:weight='0'", " wile:choice='true'", " wile:defer='*'",
    " wile:defer='e'", " wile:pause='v'", " wile:allow='flicker'", " wile:type='uint64'",
    " wile:max-queued='1'", " wile:max-delayed='1'", " wile:max-microsteps='3'"};
/* clang-format on */

typedef struct document {
    uint8_t *bytes;
    size_t size, capacity;
    uint64_t random;
} document;

static size_t pick(document *d, size_t count)
{
    d->random = d->random * 6364136223846793005U + 1442695040888963407U;
    return (size_t)(d->random >> 33) % count;
}

/* The position of the next of these characters, or the end. */
static size_t find(const document *d, size_t from, const char *characters)
{
    while (from < d->size && !(d->bytes[from] && strchr(characters, d->bytes[from])))
        from++;
    return from;
}

static void replace(document *d, size_t from, size_t to, const void *bytes, size_t size)
{
    if (from > to || to > d->size || d->size - (to - from) + size > d->capacity)
        return;
    memmove(d->bytes + from + size, d->bytes + to, d->size - to);
    memcpy(d->bytes + from, bytes, size);
    d->size = d->size - (to - from) + size;
}

/* Gives an attribute another one's value, perhaps mutated. */
static void change_value(document *d)
{
    size_t from = find(d, pick(d, d->size), "=") + 2;
    size_t to = find(d, from, "\"'");
    size_t other = pick(d, 2) ? from : find(d, pick(d, d->size), "=") + 2;
    size_t size = find(d, other, "\"'") - other;
    uint8_t value[128];
    if (other >= d->size || size > sizeof value)
        return;
    memcpy(value, d->bytes + other, size);
    if (other == from && size)
        size = LLVMFuzzerMutate(value, size, sizeof value);
    replace(d, from, to, value, size);
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed)
{
    document d = {data, size, capacity, seed};
    size_t kind = pick(&d, 8);
    if (!size || kind < 2)
        return LLVMFuzzerMutate(data, size, capacity);
    size_t tag = find(&d, pick(&d, size), "<");
    if (kind < 4) {
        const char *element = elements[pick(&d, WILE_COUNT(elements))];
        replace(&d, tag, tag, element, strlen(element));
    } else if (kind < 6) {
        const char *attribute = attributes[pick(&d, WILE_COUNT(attributes))];
        size_t name_end = find(&d, tag, " >");
        replace(&d, name_end, name_end, attribute, strlen(attribute));
    } else {
        change_value(&d);
    }
    return d.size;
}
