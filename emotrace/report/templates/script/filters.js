// Which turns and conversations a route's filters let through, and the controls that set them.

import { isChecked, isCorrected } from "./corrections.js";
import { allTurns, by, bySpeaker, conversations, groups, labels } from "./data.js";
import { el } from "./dom.js";
import { link } from "./parts.js";
import { go, route } from "./route.js";
import { searcher } from "./search.js";

export const flipName = ({ from, to }) => `${from} → ${to}`;

const FLIP_KINDS = { any: "Any flip", negative: "To a negative emotion", recovery: "A recovery" };
const CHECKS = new Map([
  ["checked", isChecked],
  ["corrected", isCorrected],
  ["unchecked", (turn) => !isChecked(turn)],
]);
const asOptions = (values) => [...values].map((value) => [value, value]);

// By its key in the route: a filter's name, its options as [value, name], and its test of a turn.
const FILTERS = {
  speaker: {
    name: "Speaker",
    options: () => asOptions(bySpeaker.map(([name]) => name)),
    passes: (turn, value) => turn.speaker === value,
  },
  emotion: {
    name: "Emotion",
    options: () => asOptions(labels),
    passes: (turn, value) => turn.emotion === value,
  },
  flip: {
    name: "Flip",
    options() {
      const names = new Set(conversations.flatMap((each) => each.flips.map(flipName)));
      return names.size ? [...Object.entries(FLIP_KINDS), ...asOptions([...names].sort())] : [];
    },
    passes: ({ flip }, value) => flip && ["any", flip.kind, flipName(flip)].includes(value),
  },
  group: {
    name: by,
    options: () => asOptions(groups.map((group) => group.name).sort()),
    passes: (turn, value) => turn.conversation.groups.includes(value),
  },
  labels: {
    name: "Your labels",
    options: () => asOptions(CHECKS.keys()),
    passes: (turn, value) => CHECKS.get(value)?.(turn),
  },
};

/** The part of the route that filters. */
export function activeFilters() {
  return Object.fromEntries(
    Object.entries(route).filter(([key]) => key === "q" || Object.hasOwn(FILTERS, key)),
  );
}

function turnTest({ q, ...chosen }) {
  const [hasWords, tests] = [searcher(q), Object.entries(chosen)];
  return (turn) =>
    tests.every(([key, value]) => FILTERS[key].passes(turn, value)) && hasWords(turn.text);
}

export const matchingTurns = () => allTurns.filter(turnTest(activeFilters()));

/** Those with a matching turn. The search may match a conversation's name instead of a turn's text. */
export function matchingConversations() {
  const { q, ...chosen } = activeFilters();
  const [isNamed, passes, passesAll] = [searcher(q), turnTest(chosen), turnTest({ q, ...chosen })];
  if (!q && !Object.keys(chosen).length) return conversations;
  return conversations.filter(({ id, turns }) => turns.some(isNamed(id) ? passes : passesAll));
}

function dropdown(key, { name, options }) {
  const onchange = ({ target }) =>
    go({ ...route, page: null, [key]: target.value }, { replace: true });
  const select = el(
    "select",
    { id: `filter-${key}`, onchange },
    [["", "All"], ...options()].map(([value, text]) => el("option", { value }, text)),
  );
  return { key, select, label: select.length > 1 && el("label", el("bdi", name), select) };
}

let dropdowns; // made once, since there may be thousands of speakers

export function filterBar() {
  dropdowns ??= Object.entries(FILTERS).map(([key, filter]) => dropdown(key, filter));
  for (const { key, select } of dropdowns) {
    select.value = route[key] ?? "";
    select.classList.toggle("set", key in route);
  }
  const clear =
    Object.keys(activeFilters()).length > 0 &&
    link({ view: route.view, sort: route.sort }, "Clear");
  return el(
    "div.filters",
    dropdowns.map((each) => each.label),
    clear,
  );
}
