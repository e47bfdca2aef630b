// What the conversations have in common, and which need a look. Each count links to its turns.

import {
  allTurns,
  by,
  bySpeaker,
  colourOf,
  conversations,
  groups,
  isSingle,
  labels,
  triggerGroups,
} from "./data.js";
import { el } from "./dom.js";
import { flipName } from "./filters.js";
import { currentList, opening } from "./lists.js";
import { card, change, chip, concernMeter, link, meter, note } from "./parts.js";
import { route } from "./route.js";
import { sorted, table } from "./table.js";
import { counted, percent, thousands } from "./wording.js";

const SHOWN = 10;

const turnsLink = (filters, ...content) => link({ view: "turns", ...filters }, content);

/** The first items, unless the route asks for all, and the link that does. */
function shortened(name, items) {
  const isWhole = route.all === name || items.length <= SHOWN;
  const more =
    !isWhole && el("p.rest", link({ ...route, all: name }, `Show all ${thousands(items.length)}`));
  return [isWhole ? items : items.slice(0, SHOWN), more];
}

/** A bar of the emotions in some turns, and each one's share. */
function mixture(turns, filters) {
  const byEmotion = Map.groupBy(turns, (turn) => turn.emotion);
  const felt = labels
    .filter((label) => byEmotion.has(label))
    .map((label) => [label, byEmotion.get(label).length]);
  const share = (count) => (count < turns.length / 200 ? "<1%" : percent(count / turns.length));
  return [
    el(
      "div.stack",
      felt.map(([label, count]) => el("span", { "--colour": colourOf(label), "--count": count })),
    ),
    el(
      "div.legend",
      felt.map(([emotion, count]) =>
        turnsLink({ ...filters, emotion }, chip(emotion, share(count))),
      ),
    ),
  ];
}

function overview(flips) {
  const tile = (count, name, to) => link(to, el("b", thousands(count)), note(name));
  const ofKind = (kind) => flips.filter((flip) => flip.kind === kind).length;
  const read = allTurns.filter((turn) => turn.emotion !== null);
  return el(
    "section.card.wide.overview",
    el(
      "div.tiles",
      tile(allTurns.length, "turns", { view: "turns" }),
      tile(flips.length, "flips", { view: "turns", flip: "any" }),
      tile(ofKind("negative"), "negative flips", { view: "turns", flip: "negative" }),
      tile(ofKind("recovery"), "recoveries", { view: "turns", flip: "recovery" }),
    ),
    el("div.mixture", mixture(read)),
  );
}

function worstCard() {
  const { items, columns } = currentList();
  const remark = note("from 0 to 1, for the speaker who had the worst of it");
  const rest = el(
    "p.rest",
    link({ view: "conversations" }, `All ${counted(items.length, "conversation")}`),
  );
  return card("wide.worst", "Highest concern", remark, table(items.slice(0, SHOWN), columns), rest);
}

function groupsCard() {
  const count = (key, name, value, filters) => ({
    key,
    name,
    value,
    falling: true,
    className: "figure",
    cell: (group) => link({ ...filters, group: group.name }, thousands(value(group))),
  });
  const listed = { view: "conversations" };
  const columns = [
    {
      key: "name",
      name: by,
      value: ({ name }) => name,
      cell: ({ name }) => link({ ...listed, group: name }, el("bdi", name)),
    },
    {
      key: "concern",
      name: "Mean concern",
      falling: true,
      value: (each) => each.concern,
      cell: (each) => concernMeter(each.concern),
    },
    count("size", "Conversations", (group) => group.positions.length, listed),
    count("turns", "Turns", (group) => group.turns, { view: "turns" }),
    count("negative", "Negative flips", (group) => group.negative_flips, {
      view: "turns",
      flip: "negative",
    }),
    count("recoveries", "Recoveries", (group) => group.recoveries, {
      view: "turns",
      flip: "recovery",
    }),
  ];
  const order = route.groups ?? "-concern";
  const [shown, more] = shortened("groups", sorted(groups, columns, order));
  const sortable = table(shown, columns, order, (next) => ({ ...route, groups: next }));
  return card("wide.groups", ["By ", el("bdi", by)], null, sortable, more);
}

function triggersCard(kind, title, remark, colour) {
  const example = ({ trigger, flip }) =>
    link(opening(trigger.conversation, flip.turn), el("bdi.words", trigger.text));
  const item = ({ flips, turns, rate, conversations, examples }) => {
    const counts = `${counted(flips, "flip")} after ${counted(turns, "such turn")}, in ${counted(conversations, "conversation")}`;
    return el(
      "li",
      examples.map(example),
      el("p.note", meter(percent(rate), rate, colour), counts),
    );
  };
  const found = triggerGroups(kind);
  const content = found.length
    ? el("ol", found.map(item))
    : el("p.note", "No kind of turn does so repeatedly.");
  return card(`triggers.${kind}`, title, note(remark), content);
}

function speakersCard() {
  const [shown, more] = shortened("speakers", bySpeaker);
  const item = ([speaker, turns]) =>
    el(
      "li",
      el("p", turnsLink({ speaker }, el("bdi", speaker)), note(counted(turns.length, "turn"))),
      el("div.mixture", mixture(turns, { speaker })),
    );
  return card("speakers", "Emotions by speaker", null, el("ol", shown.map(item)), more);
}

function flipsCard(flips) {
  const kinds = [...Map.groupBy(flips, flipName).values()].sort((a, b) => b.length - a.length);
  const [shown, more] = shortened("flips", kinds);
  const item = ({ 0: flip, length }) => {
    const bar = meter(thousands(length), length / kinds[0].length, colourOf(flip.to));
    return el("li", turnsLink({ flip: flipName(flip) }, change(flip.from, flip.to), bar));
  };
  return card("commonest", "Commonest flips", null, el("ol", shown.map(item)), more);
}

export function summaryView() {
  const flips = conversations.flatMap((each) => each.flips);
  const title = isSingle
    ? el("bdi", conversations[0].id)
    : counted(conversations.length, "conversation");
  return el(
    "article.summary",
    el("header.title.wide", el("h1", title)),
    overview(flips),
    conversations.length > 1 && worstCard(),
    groups.length > 0 && groupsCard(),
    flips.length > 0 &&
      !isSingle && [
        triggersCard("negative", "What sets people off", "similar turns before a negative flip"),
        triggersCard(
          "recovery",
          "What wins them back",
          "similar turns before a recovery",
          "var(--good)",
        ),
      ],
    bySpeaker.length > 0 && speakersCard(),
    flips.length > 0 && flipsCard(flips),
  );
}
