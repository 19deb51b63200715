// The page's end of `wile live`: messages to its server, and a recording that grows.
"use strict";

/** As in cli/live/source.h. */
const LIVE_VERSION = 1;
const MILLISECONDS_BETWEEN_NEWS = 100;

/**
 * @typedef {{have: object, isWhole: boolean, recording: string}} Feed What cli/live/feed.h sends.
 * @typedef {{feed?: Feed | null}} News A source adds members of its own.
 */

/** What sets the page up for each kind of live source. @type {Record<string, () => void>} */
const SOURCES = {};

/**
 * Sends a message, and gives the answer. A refusal is thrown, with its cause.
 * @param {string} what
 * @param {object} [details]
 * @returns {Promise<any>}
 */
async function ask(what, details) {
  const body = JSON.stringify({ version: LIVE_VERSION, ask: what, ...details });
  const response = await fetch("ask", { method: "POST", body }).catch(() => null);
  if (!response?.ok) throw new Error("wile live has stopped; start it again, and open its new address");
  const answer = await response.json();
  if (answer.error) throw new Error(answer.error);
  return answer;
}

/** Keeps asking for "news", and shows the recording so far. The next request waits for the last, so a slow page only gets larger pieces. */
class Follower {
  /** @type {Player | null} made once there is a step to show */ player = null;
  /** @type {Recording | null} */ recording = null;
  have = {};
  /** Whether a new recording waits while an earlier step of the last one is in view. */
  keepsPast = false;
  isHoldingBack = false;
  latest = Promise.resolve();

  /** @param {(news: any) => void} onNews @param {() => object} [details] more for each request */
  constructor(onNews, details = () => ({})) {
    this.onNews = onNews;
    this.details = details;
    document.body.classList.add("live", "empty");
    const again = () => this.refresh().then(() => setTimeout(again, MILLISECONDS_BETWEEN_NEWS));
    queueMicrotask(again);
  }

  /** Asks at once, as after a click. */
  refresh() {
    this.latest = this.latest.then(async () => {
      const notice = byId("lost", HTMLElement);
      /** @type {News | Error} */
      const news = await ask("news", { have: this.have, skipsFeed: this.isHoldingBack && this.isInPast(), ...this.details() }).catch((error) => error);
      notice.hidden = !(news instanceof Error);
      if (news instanceof Error) return notice.replaceChildren(news.message);
      if (news.feed) this.isHoldingBack = news.feed.isWhole && this.keepsPast && this.isInPast();
      if (news.feed && !this.isHoldingBack) this.take(news.feed);
      this.onNews(news);
    }).catch(reportError);
    return this.latest;
  }

  isInPast() {
    return this.player !== null && this.player.step < this.player.track.last;
  }

  /** @param {Feed} feed */
  take({ have, isWhole, recording: text }) {
    /** @type {Recording} */
    const more = JSON.parse(text);
    const before = isWhole ? null : this.recording;
    this.have = have;
    this.recording = {
      ...more,
      lostBytes: 0,
      charts: [...(before?.charts ?? []), ...more.charts],
      texts: [...(before?.texts ?? []), ...more.texts],
      agents: more.agents.map(({ name, entries }, i) => ({ name, entries: (before?.agents[i]?.entries ?? []).concat(entries) })),
    };
    document.body.classList.remove("empty");
    if (this.player) return this.player.update(this.recording);
    this.player = new Player(this.recording);
    this.player.seek(Infinity);
  }
}
