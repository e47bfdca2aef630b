// The list of conversations and the list of turns, as the route filters and sorts them.

import { isSingle } from "./data.js";
import { el } from "./dom.js";
import { activeFilters, filterBar, matchingConversations, matchingTurns } from "./filters.js";
import { change, concernMeter, link, note, verdict } from "./parts.js";
import { route } from "./route.js";
import { highlighter } from "./search.js";
import { sorted, table } from "./table.js";
import { counted, percent, thousands } from "./wording.js";

const PAGE = 300;
const NOBODY = { name: null, concern: null, read: [] };

/** The route that opens a conversation over the present view, perhaps at a turn. */
export const opening = (conversation, turn) => ({
  ...route,
  c: conversation.position,
  t: turn?.number,
});

/** Whom a conversation's row is about: the speaker in the filter, or the one with most concern. */
function subject({ speakers }) {
  const named = speakers.find(({ name }) => name === route.speaker);
  return named ?? speakers.reduce((a, b) => (b.concern > a.concern ? b : a), speakers[0]) ?? NOBODY;
}

function worstTurn(conversation) {
  const { worst, triggers } = subject(conversation);
  if (!worst) return el("bdi.words.note", conversation.turns[0]?.text);
  const trigger = triggers.findLast((turn) => turn !== worst);
  return [
    link(opening(conversation, worst), el("bdi.words", worst.text)),
    trigger && el("span.words.note", "after “", el("bdi", trigger.text), "”"),
  ];
}

function course(conversation) {
  const { read } = subject(conversation);
  return read.length > 0 && change(read[0].emotion, read.at(-1).emotion);
}

const tally = (key, name) => ({
  key,
  name,
  className: "figure",
  falling: true,
  value: (conversation) => conversation[key].length,
  cell: (conversation) => thousands(conversation[key].length),
});

const conversationColumns = (highlight) => [
  {
    key: "id",
    name: "Conversation",
    value: ({ id }) => id,
    cell: (each) => link(opening(each), el("bdi", highlight(each.id))),
  },
  {
    key: "concern",
    name: "Concern",
    falling: true,
    value: (each) => subject(each).concern,
    cell: (each) => concernMeter(subject(each).concern),
  },
  {
    key: "speaker",
    name: "Speaker",
    value: (each) => subject(each).name,
    cell: (each) => el("bdi.name", subject(each).name),
  },
  { key: "course", name: "Began → ended", cell: course },
  tally("turns", "Turns"),
  tally("flips", "Flips"),
  { key: "worst", name: "Worst turn", className: "prose", cell: worstTurn },
];

function turnLink(turn) {
  const place = isSingle
    ? `Turn ${turn.number}`
    : [el("bdi", turn.conversation.id), ` · ${turn.number}`];
  return link(opening(turn.conversation, turn), place);
}

function turnText(turn, highlight) {
  const { flip, text } = turn;
  return [
    el("bdi.said", highlight(text)),
    flip && note(`Flip ${percent(flip.score)} from `, el("bdi", flip.from)),
  ];
}

const turnColumns = (highlight) => [
  { key: "turn", name: "Turn", value: (turn) => turn.conversation.position, cell: turnLink },
  {
    key: "speaker",
    name: "Speaker",
    value: (turn) => turn.speaker,
    cell: (turn) => el("bdi.name", turn.speaker),
  },
  {
    key: "score",
    name: "Emotion and score",
    falling: true,
    value: (turn) => turn.scoreOf(turn.emotion),
    cell: verdict,
  },
  { key: "text", name: "Text", className: "prose", cell: (turn) => turnText(turn, highlight) },
];

const LISTS = {
  conversations: {
    noun: "conversation",
    find: matchingConversations,
    columnsFor: conversationColumns,
    usual: "-concern",
  },
  turns: { noun: "turn", find: matchingTurns, columnsFor: turnColumns },
};

/** The route's list. The summary's is that of the conversations, the worst first. */
export function currentList() {
  const { noun, find, columnsFor, usual } =
    LISTS[route.view === "turns" ? "turns" : "conversations"];
  const [columns, order] = [columnsFor(highlighter(route.q)), route.sort ?? usual];
  return { noun, columns, order, items: sorted(find(), columns, order) };
}

export const pageOf = (place) => Math.floor(place / PAGE) + 1;

function pager(page, count) {
  const rows = `${thousands((page - 1) * PAGE + 1)} to ${thousands(Math.min(page * PAGE, count))}`;
  return el(
    "nav.pager",
    { "aria-label": "Pages" },
    page > 1 && link({ ...route, page: page - 1 }, "← Earlier rows"),
    note(`${rows} of ${thousands(count)}`),
    page * PAGE < count && link({ ...route, page: page + 1 }, "Later rows →"),
  );
}

function nothingFound() {
  const named = route.view === "turns" && route.q ? matchingConversations().length : 0;
  const elsewhere = link(
    { ...activeFilters(), view: "conversations" },
    counted(named, "conversation"),
  );
  return el(
    "p.note",
    "Nothing matches.",
    named > 0 && !isSingle && [" The search fits the name of ", elsewhere, "."],
  );
}

export function listView() {
  const { noun, columns, order, items } = currentList();
  const page = Math.max(1, Math.min(parseInt(route.page) || 1, pageOf(items.length - 1)));
  const rows = items.slice((page - 1) * PAGE, page * PAGE);
  const title = [counted(items.length, noun), route.q && [" with ", el("q", el("bdi", route.q))]];
  return el(
    "article.list",
    el("header.title", el("h1", title), filterBar()),
    el(
      "section.card",
      rows.length
        ? table(rows, columns, order, (sort) => ({ ...route, sort, page: null }))
        : nothingFound(),
    ),
    items.length > PAGE && pager(page, items.length),
  );
}
