// A conversation's turns, and what a selected one shows.

import { colourOf } from "./data.js";
import { all, el } from "./dom.js";
import { canLabel, editor } from "./editor.js";
import { verdict } from "./parts.js";
import { percent } from "./wording.js";

const BATCH = 50;
const NEARLY_TIED = 0.1;

/** A turn's whole text, cut into its spans and what lies between them. */
function spanned({ text, spans, emotion }, highlight) {
  const characters = [...text]; // offsets count code points
  const between = (start, end) => highlight(characters.slice(start, end).join(""));
  let reached = 0;
  const pieces = spans.map(([start, end, label, score]) => {
    const before = between(reached, start);
    reached = end;
    const isNamed = label !== emotion || spans.length > 1;
    if (label === "neutral" && !isNamed) return [before, between(start, end)];
    const attributes = {
      "--colour": colourOf(label),
      title: `${label}, ${percent(score)}`,
      "data-label": isNamed && label,
    };
    return [before, el("mark", attributes, between(start, end))];
  });
  return el("p.text", { dir: "auto" }, pieces, between(reached));
}

const isChange = (turn) => turn.previous && turn.previous.emotion !== turn.emotion;

function changeButton(turn) {
  const { flip, previous, emotion } = turn;
  const words = [el("bdi", flip?.from ?? previous.emotion), " → ", el("bdi", flip?.to ?? emotion)];
  // Keys reach these through the turns, which spares a long transcript thousands of tab stops.
  return flip
    ? el(
        "button.flip",
        { tabindex: -1 },
        el("b", `Flip ${percent(flip.score)}`),
        " ",
        words,
        `, ${flip.cause}`,
      )
    : el("button.no-flip", { tabindex: -1 }, words, ", no flip. Why?");
}

/** Why a change of emotion is no flip, with both turns' scores for both labels. */
function whyNoFlip(turn) {
  const evidence = (own, other) => {
    const [score, rival] = [own, other].map((each) => own.scoreOf(each.emotion) ?? 0);
    return el(
      "li",
      own === turn ? "This turn: " : `Turn ${own.number}: `,
      [
        el("bdi", own.emotion),
        ` ${percent(score)}, `,
        el("bdi", other.emotion),
        ` ${percent(rival)}`,
      ],
      Math.abs(score - rival) < NEARLY_TIED && el("b", " (nearly tied)"),
    );
  };
  return el(
    "div.why",
    "No flip, because the model is not sure enough that the emotion really changed.",
    el("ul", evidence(turn.previous, turn), evidence(turn, turn.previous)),
  );
}

export class Transcript {
  constructor(conversation, highlight, onPick) {
    this.rows = conversation.turns.map((turn) => this.row(turn, highlight));
    const batches = [];
    for (let start = 0; start < this.rows.length; start += BATCH) {
      batches.push(el("div.batch", this.rows.slice(start, start + BATCH)));
    }
    const onclick = ({ target }) => {
      const row = target.closest(".turn");
      const isCopying = !getSelection().isCollapsed && !target.closest("button");
      if (!row || isCopying || target.closest(".editor, .why")) return;
      onPick(conversation.turns[this.rows.indexOf(row)], Boolean(target.closest("button")));
    };
    const attributes = {
      tabindex: 0,
      "aria-label": "Transcript. J and K step through the turns.",
      onclick,
    };
    this.element = el("section.card.transcript", attributes, batches);
  }

  row(turn, highlight) {
    const speaker = turn.speaker !== null && el("bdi.speaker", turn.speaker);
    return el(
      "div.turn",
      { tabindex: -1 },
      el("span.number", turn.number),
      el("div.about", speaker, verdict(turn), turn.time && el("bdi.note", turn.time)),
      spanned(turn, highlight),
      (turn.flip || isChange(turn)) && changeButton(turn),
    );
  }

  select(turn) {
    for (const added of all(this.element, ".badge, .editor, .why")) added.remove();
    for (const row of all(this.element, ".selected, .trigger")) row.className = "turn";
    if (!turn) return;
    const row = this.rows[turn.number];
    row.classList.add("selected");
    if (!turn.flip && isChange(turn)) row.append(whyNoFlip(turn));
    if (canLabel(turn)) row.append(editor(turn));
    for (const trigger of turn.flip?.triggers ?? []) {
      const lit = this.rows[trigger.turn.number];
      lit.classList.add("trigger");
      lit.querySelector(".about").append(el("b.badge", `Trigger ${percent(trigger.score)}`));
    }
  }

  /** Shows the label that a turn now has. */
  relabel(turn) {
    const row = this.rows[turn.number];
    const focused = row.querySelector(".editor :focus");
    row.querySelector(".verdict").replaceWith(verdict(turn));
    row.querySelector(".editor")?.replaceWith(editor(turn));
    if (focused)
      (row.querySelector(`button[id='${focused.id}']`) ?? row).focus({ preventScroll: true });
  }

  /** Brings a turn on screen, with as many of the turns from `earliest` on as fit. */
  reveal(turn, earliest = turn) {
    const [row, first] = [this.rows[turn.number], this.rows[earliest.number]];
    // A batch that was laid out only after the scroll would push the turn away.
    const batch = row.parentElement;
    for (const near of [batch.previousSibling, batch, batch.nextSibling])
      near?.classList.add("laid-out");
    first.scrollIntoView({ block: "nearest" });
    row.scrollIntoView({ block: "nearest" });
  }
}
