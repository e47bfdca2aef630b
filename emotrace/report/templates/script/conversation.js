// One conversation: its transcript, timeline and flips, which share a selected turn.

import { isChecked, setLabel } from "./corrections.js";
import { el } from "./dom.js";
import { Checklist, canLabel, choices, toggleLabel } from "./editor.js";
import { FlipList } from "./flips.js";
import { heading } from "./heading.js";
import { amend } from "./route.js";
import { highlighter } from "./search.js";
import { Timeline, hasLane } from "./timeline.js";
import { Transcript } from "./transcript.js";

export class ConversationView {
  selected = null;

  constructor(conversation, query) {
    Object.assign(this, { conversation, query });
    const { turns, speakers, flips } = conversation;
    const onSelect = (turn) => this.jump(turn);
    this.transcript = new Transcript(conversation, highlighter(query), (...picked) =>
      this.pick(...picked),
    );
    this.checklist = new Checklist(conversation);
    if (turns.length > 1 && speakers.some(hasLane))
      this.timeline = new Timeline(conversation, onSelect);
    if (flips.length) {
      this.flips = new FlipList(conversation, {
        onSelect,
        onQuote: (turn) => this.transcript.reveal(turn),
      });
    }
    const aside =
      (this.timeline ?? this.flips) && el("aside", this.timeline?.element, this.flips?.element);
    const reading = el("div.reading", this.transcript.element, this.checklist.element);
    this.element = el("article.conversation", el("header"), el("div.panes", aside, reading));
  }

  /** Follows the route, once the view is in the page. */
  open(number) {
    this.element.firstChild.replaceWith(heading(this.conversation));
    scrollTo(0, 0);
    this.jump(this.conversation.turns[number]);
  }

  select(turn = null) {
    this.selected = turn;
    amend({ c: this.conversation.position, t: turn?.number });
    for (const part of [this.transcript, this.flips, this.timeline]) part?.select(turn);
    const sheet = this.flips?.element;
    const covered = sheet && getComputedStyle(sheet).position === "fixed" ? sheet.offsetHeight : 0;
    document.documentElement.style.scrollPaddingBottom = `${covered + 12}px`;
  }

  jump(turn) {
    this.select(turn);
    if (turn) this.transcript.reveal(turn, turn.flip?.triggers[0]?.turn);
  }

  /** A click in the transcript, where the turn should stay under the pointer. */
  pick(turn, canClear) {
    const row = this.transcript.rows[turn.number];
    const { top } = row.getBoundingClientRect();
    this.select(canClear && turn === this.selected ? null : turn);
    scrollBy(0, row.getBoundingClientRect().top - top);
    if (row.offsetHeight < innerHeight / 2) this.transcript.reveal(turn);
  }

  step(step) {
    const { turns } = this.conversation;
    const turn = this.selected ? (turns[this.selected.number + step] ?? this.selected) : turns[0];
    if (!turn) return;
    this.select(turn);
    this.transcript.reveal(turn);
    this.transcript.rows[turn.number].focus({ preventScroll: true });
  }

  confirm() {
    const turn = this.selected;
    if (turn?.emotion && !isChecked(turn)) setLabel(turn, turn.emotion);
    this.step(1);
  }

  relabel(turns) {
    for (const turn of turns) {
      if (turn.conversation === this.conversation) this.transcript.relabel(turn);
    }
    this.checklist.update();
  }

  /** What a key does here, if anything. */
  action({ key, target }) {
    const label = /^[1-9]$/.test(key) && choices()[key - 1];
    if (label && canLabel(this.selected)) return () => toggleLabel(this.selected, label);
    const arrows = this.selected &&
      target.closest(".transcript") && { ArrowDown: "j", ArrowUp: "k" };
    return {
      j: () => this.step(1),
      k: () => this.step(-1),
      "]": () => this.flips?.step(1),
      "[": () => this.flips?.step(-1),
      n: () => document.getElementById("next")?.click(),
      p: () => document.getElementById("previous")?.click(),
      c: () => this.confirm(),
      escape: () => this.select(null),
    }[arrows?.[key] ?? key.toLowerCase()];
  }
}
