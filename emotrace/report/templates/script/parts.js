// Small pieces that several views share.

import { givenLabel, isChecked, isCorrected } from "./corrections.js";
import { colourOf } from "./data.js";
import { el } from "./dom.js";
import { address } from "./route.js";
import { percent, unread } from "./wording.js";

export const note = (...content) => el("span.note", content);
export const link = (to, ...content) => el("a", { href: address(to) }, content);

export function card(name, title, remark, ...content) {
  return el(`section.card.${name}`, el("header", el("h2", title), remark), content);
}

export function iconButton(icon, label, onclick) {
  return el("button.icon", { "aria-label": label, title: label, onclick }, icon);
}

export function chip(label, figure) {
  const small = figure !== undefined && [" ", el("small", figure)];
  return el("span.chip", { "--colour": colourOf(label) }, el("bdi", label), small);
}

export const change = (before, after) => el("span.change", chip(before), " → ", chip(after));

/** A figure with a bar that is filled to `share`. */
export function meter(figure, share, colour = "var(--alarm)") {
  return el("span.meter", { "--share": share, "--colour": colour }, figure);
}

export const concernMeter = (concern) =>
  concern === null ? "" : meter(concern.toFixed(2), concern);

/** The model's label for a turn, and the reader's if there is one. */
export function verdict(turn) {
  const score = turn.scoreOf(turn.emotion);
  const figure = score === undefined ? score : percent(score);
  const models = turn.emotion === null ? note(unread(turn)) : chip(turn.emotion, figure);
  if (!isChecked(turn)) return el("span.verdict", models);
  if (!isCorrected(turn)) return el("span.verdict", models, el("b.tick", "✓ checked"));
  return el("span.verdict", chip(givenLabel(turn)), el("b.tick", "✓ corrected"), el("s", models));
}
