// The page holds a recording, or else names the kind of source that its server has.
"use strict";

{
  /** @type {Recording | {live: string}} */
  const data = JSON.parse(byId("data", HTMLScriptElement).text);
  if ("live" in data) SOURCES[data.live]();
  else new Player(data);
}
