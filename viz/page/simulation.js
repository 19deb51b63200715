// The page of `wile live CHART`.
"use strict";

SOURCES.simulation = () => new Follower(() => {});
