// A conversation's title, with the way back to its list and on through it.

import { by, isSingle } from "./data.js";
import { el } from "./dom.js";
import { currentList, opening, pageOf } from "./lists.js";
import { note } from "./parts.js";
import { address, route } from "./route.js";
import { thousands } from "./wording.js";

const VIEW_NAMES = new Map([
  ["conversations", "Conversations"],
  ["turns", "Turns"],
]);

/** The route's list as [conversation, turn] pairs, and the open one's place in it, or -1. */
function stops(conversation) {
  const { noun, items } = currentList();
  const pairs = items.map((item) => (noun === "turn" ? [item.conversation, item] : [item]));
  const exact = items.indexOf(conversation.turns[route.t]);
  return [pairs, exact < 0 ? pairs.findIndex(([each]) => each === conversation) : exact];
}

function navigation(conversation) {
  const [pairs, place] = stops(conversation);
  const page = VIEW_NAMES.has(route.view) && pageOf(place) > 1 ? pageOf(place) : null;
  const href = address({ ...route, c: null, t: null, page });
  const step = (id, name, pair) =>
    el("a.plain", { id, href: pair && address(opening(...pair)) }, name);
  return [
    el(
      "a.plain",
      { id: "back", href },
      "←",
      el("span", ` ${VIEW_NAMES.get(route.view) ?? "Summary"}`),
    ),
    place >= 0 &&
      pairs.length > 1 &&
      el(
        "nav",
        { "aria-label": "Through the list" },
        note(`${thousands(place + 1)} of ${thousands(pairs.length)}`),
        step("previous", "Previous", pairs[place - 1]),
        step("next", "Next", pairs[place + 1]),
      ),
  ];
}

export function heading(conversation) {
  const { id, size, groups } = conversation;
  const [back, onwards] = isSingle && !route.view ? [] : navigation(conversation);
  const about = el(
    "p",
    size,
    groups.length > 0 && [" · ", el("bdi", by), ": ", el("bdi", groups.join(", "))],
  );
  return el(
    "header.heading",
    back,
    el("h1", { tabindex: -1, title: id }, el("bdi", id)),
    about,
    onwards,
  );
}
