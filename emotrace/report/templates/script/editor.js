// The controls that confirm or correct labels: one turn's, or all that remain in a conversation.

import { givenLabel, isChecked, labelsInUse, setLabel, setLabels } from "./corrections.js";
import { colourOf, modelLabels } from "./data.js";
import { el, fill } from "./dom.js";
import { note } from "./parts.js";
import { counted, percent, thousands } from "./wording.js";

export const canLabel = (turn) => Boolean(turn?.text.trim());

/** The labels on offer. The keys 1 to 9 give the first nine. */
export const choices = () => [...new Set([...modelLabels, ...labelsInUse()])];

/** Gives a label, or takes it back if it is the one that was given. */
export function toggleLabel(turn, label) {
  setLabel(turn, givenLabel(turn) === label ? null : label);
}

export function editor(turn) {
  const choice = (label, place) => {
    const score = turn.scoreOf(label);
    const attributes = {
      id: `label-${place}`,
      "--colour": colourOf(label),
      "aria-pressed": String(givenLabel(turn) === label),
      onclick: () => toggleLabel(turn, label),
    };
    const figure = score >= 0.005 && el("small", percent(score));
    return el(
      "button.chip",
      attributes,
      place < 9 && el("kbd", place + 1),
      el("bdi", label),
      figure,
    );
  };
  const other = el("input", {
    id: "label-other",
    placeholder: "Other…",
    "aria-label": "A label of your own",
    maxlength: 40,
    onkeydown: ({ key, isComposing }) => {
      const label = other.value.trim().toLowerCase();
      if (key === "Enter" && !isComposing && label) setLabel(turn, label);
    },
  });
  const undo = el("button.undo", { onclick: () => setLabel(turn, null) }, "Undo");
  return el(
    "div.editor",
    { role: "group", "aria-label": `Your label for turn ${turn.number}` },
    note("Your label"),
    choices().map(choice),
    other,
    isChecked(turn) && undo,
  );
}

/** A conversation's progress, with a button that confirms the rest of its labels. */
export class Checklist {
  constructor({ turns }) {
    this.turns = turns.filter((turn) => turn.emotion !== null);
    this.confirmed = [];
    this.status = note();
    this.button = el("button.plain", { onclick: () => this.toggle() });
    this.element = el(
      "div.checklist",
      { hidden: !this.turns.length && "" },
      this.status,
      this.button,
    );
    this.update();
  }

  toggle() {
    const untouched = this.confirmed.filter((turn) => givenLabel(turn) === turn.emotion);
    this.confirmed = this.rest;
    if (this.rest.length) setLabels(this.rest, (turn) => turn.emotion);
    else setLabels(untouched, () => null);
  }

  update() {
    this.rest = this.turns.filter((turn) => !isChecked(turn));
    const done = this.turns.length - this.rest.length;
    const progress = `${thousands(done)} of ${counted(this.turns.length, "turn")} checked.`;
    fill(this.status, done ? progress : "Select a turn to correct its label.");
    const rest = counted(this.rest.length, done ? "other label" : "label");
    fill(this.button, this.rest.length ? `Confirm ${rest} as right` : "Undo");
    this.button.hidden = !this.rest.length && !this.confirmed.length;
  }
}
