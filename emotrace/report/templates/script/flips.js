// The list of a conversation's flips. The selected one quotes its triggers, which may be far away.

import { el, scrollWithin } from "./dom.js";
import { card, change, iconButton, note } from "./parts.js";
import { percent, thousands } from "./wording.js";

export class FlipList {
  constructor({ flips }, { onSelect, onQuote }) {
    Object.assign(this, { flips, onSelect, onQuote, selected: null });
    this.items = new Map(flips.map((flip) => [flip.turn, this.item(flip)]));
    this.status = el("span.note", { role: "status" });
    const buttons = [
      iconButton("↑", "Previous flip", () => this.step(-1)),
      iconButton("↓", "Next flip", () => this.step(1)),
    ];
    const onkeydown = (event) => {
      const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
      if (!step) return;
      event.preventDefault();
      this.step(step);
      this.items.get(this.selected).firstChild.focus({ preventScroll: true });
    };
    const list = el("ol.scroll", { onkeydown }, [...this.items.values()]);
    this.element = card("flips", "Flips", [this.status, buttons], list);
  }

  item({ turn, from, to, score }) {
    const onclick = () => this.onSelect(turn === this.selected ? null : turn);
    const button = el(
      "button",
      { onclick, "aria-pressed": "false", tabindex: turn === this.flips[0].turn ? 0 : -1 },
      el("span.number", turn.number),
      el("bdi.speaker", turn.speaker),
      change(from, to),
      el("span.note", { title: "The probability that the emotion really changed" }, percent(score)),
    );
    return el("li", button);
  }

  /** Selects the next flip in a direction, going round at the ends. */
  step(step) {
    const turns = [...this.items.keys()];
    if (step < 0) turns.reverse();
    const isBeyond = (turn) => !this.selected || (turn.number - this.selected.number) * step > 0;
    this.onSelect(turns.find(isBeyond) ?? turns[0]);
  }

  select(turn) {
    this.items.get(this.selected)?.firstChild.setAttribute("aria-pressed", "false");
    this.element.querySelector(".quotes")?.remove();
    this.selected = turn;
    const item = this.items.get(turn);
    this.status.textContent = item
      ? `${thousands(this.flips.indexOf(turn.flip) + 1)} of ${thousands(this.flips.length)}`
      : "Select one to see its triggers";
    if (!item) return;
    this.element.querySelector("[tabindex='0']").tabIndex = -1;
    Object.assign(item.firstChild, { tabIndex: 0, ariaPressed: "true" });
    const quotes = turn.flip.triggers.map((trigger) => this.quote(trigger));
    item.append(el("div.quotes", quotes.length ? quotes : note("No trigger found.")));
    scrollWithin(item);
  }

  quote({ turn, score }) {
    const source = note(
      `Trigger ${percent(score)} · turn ${turn.number} · `,
      el("bdi", turn.speaker),
    );
    return el(
      "button.quote",
      { onclick: () => this.onQuote(turn) },
      source,
      el("bdi.words", turn.text),
    );
  }
}
