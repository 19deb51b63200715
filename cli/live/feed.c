#include "feed.h"

#include "page/page.h"

void live_feed_restart(live_feed *feed)
{
    wile__text_free(&feed->bytes);
    *feed = (live_feed){.edition = feed->edition + 1};
}

void live_feed_free(live_feed *feed)
{
    wile__text_free(&feed->bytes);
}

static size_t count_of(const json_t *have, const char *key)
{
    json_int_t count = live_count(have, key);
    return count < 0 ? 0 : (size_t)count;
}

json_t *live_feed_news(const live_feed *feed, const char *name, const json_t *request)
{
    const json_t *have = json_object_get(request, "have");
    if (live_count(have, "edition") != feed->edition)
        have = NULL;
    if (count_of(have, "size") == feed->bytes.length ||
        json_is_true(json_object_get(request, "skipsFeed")))
        return json_null();
    wile__page_extent sent = {count_of(have, "charts"), count_of(have, "texts"),
                              count_of(have, "entries")};
    wile__text more = {0};
    wile_report report;
    wile_status status =
        wile__page_data(&more, name, feed->bytes.bytes, feed->bytes.length, &sent, &report);
    json_t *news = status == WILE_ERROR_MEMORY ? NULL : json_null();
    if (status >= 0)
        news = json_pack("{s{si sI sI sI sI} sb ss}", "have", "edition", feed->edition, "size",
                         (json_int_t)feed->bytes.length, "charts", (json_int_t)sent.charts, "texts",
                         (json_int_t)sent.texts, "entries", (json_int_t)sent.entries, "isWhole",
                         !have, "recording", wile__text_string(&more));
    wile__text_free(&more);
    return news;
}
