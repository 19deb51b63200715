#include "source.h"

#include "page/page_json.h"

json_t *live_refuse(const char *format, ...)
{
    char cause[4096];
    wile__text text = wile__text_fixed(cause, sizeof cause);
    va_list arguments;
    va_start(arguments, format);
    wile__text_vprintf(&text, format, arguments);
    va_end(arguments);
    return json_pack("{so}", "error", wile__page_string(cause));
}

const char *live_string(const json_t *request, const char *key)
{
    return json_string_value(json_object_get(request, key));
}

json_int_t live_count(const json_t *request, const char *key)
{
    const json_t *member = json_object_get(request, key);
    return json_is_integer(member) && json_integer_value(member) >= 0 ? json_integer_value(member)
                                                                      : -1;
}

static json_t *answer_request(const live_source *source, const json_t *request)
{
    if (live_count(request, "version") != LIVE_VERSION)
        return live_refuse("this wile takes messages of version %d; load the page again",
                           LIVE_VERSION);
    const char *ask = live_string(request, "ask");
    return ask ? source->answer(source->self, ask, request)
               : live_refuse("the message has no \"ask\"");
}

static json_t *answer_bytes(const live_source *source, const char *bytes, size_t size)
{
    if (size > LIVE_LARGEST_REQUEST)
        return live_refuse("the message passes the limit of %d KiB", LIVE_LARGEST_REQUEST >> 10);
    json_error_t error;
    json_t *request = json_loadb(bytes, size, JSON_REJECT_DUPLICATES, &error);
    if (!request)
        return live_refuse("the message is not JSON: %s", error.text);
    json_t *answer = answer_request(source, request);
    json_decref(request);
    return answer;
}

void live_answer(const live_source *source, const char *bytes, size_t size, wile__text *reply)
{
    json_t *answer = answer_bytes(source, bytes, size);
    wile__text_add(reply, "{");
    wile__page_dump_contents(reply, answer);
    wile__text_add(reply, "}");
    json_decref(answer);
}
