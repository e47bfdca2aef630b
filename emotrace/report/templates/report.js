"use strict";

const all = (root, selector) => [...root.querySelectorAll(selector)];
const turnsIn = (track) => JSON.parse(track.dataset.turns);
const STEPS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

/** The item `step` places from `current`, or the one at the near end if there is no current one. */
function neighbour(items, current, step) {
  const place = items.indexOf(current);
  return place < 0 ? items.at(step > 0 ? 0 : -1) : (items[place + step] ?? current);
}

/** Scrolls a list to its item without moving the page, as scrollIntoView would. */
function scrollWithin(item) {
  const list = item.closest(".scroll");
  const [outer, inner] = [list.getBoundingClientRect(), item.getBoundingClientRect()];
  list.scrollTop += Math.min(inner.top - outer.top, Math.max(0, inner.bottom - outer.bottom));
}

/** The selection in one conversation: a turn, and its triggers if it is a flip. */
class Conversation {
  constructor(root) {
    this.root = root;
    this.turns = all(root, ".turn");
    this.listed = new Map(all(root, ".flips [data-flip]").map((b) => [Number(b.dataset.flip), b]));
    this.tracks = new Map(all(root, ".track").flatMap((t) => turnsIn(t).map((n) => [n, t])));
    this.status = root.querySelector("[role=status]");
    this.selected = null;
  }

  click({ target, clientX }) {
    const { flip, step, quote } = target.closest("button")?.dataset ?? {};
    const track = target.closest(".track");
    if (flip) this.select(Number(flip) === this.selected ? null : Number(flip));
    else if (step) this.stepFlip(Number(step));
    else if (quote) this.reveal(Number(quote));
    else if (track) this.select(this.nearest(track, clientX));
  }

  keydown(event) {
    if (event.key === "Escape") this.select(null);
    const step = STEPS[event.key];
    if (!step || event.altKey || event.ctrlKey || event.metaKey) return;
    const { target } = event;
    if (target.matches(".lane")) {
      const numbers = all(target, ".track").flatMap(turnsIn).sort((a, b) => a - b);
      this.select(neighbour(numbers, this.selected, step));
    } else if (target.dataset.flip) {
      this.select(neighbour([...this.listed.keys()], Number(target.dataset.flip), step));
      const [inline, listed] = this.buttons(this.selected);
      (target.matches(".flip") ? inline : listed).focus({ preventScroll: true });
    } else return;
    event.preventDefault();
  }

  stepFlip(step) {
    const flips = [...this.listed.keys()];
    if (step < 0) flips.reverse();
    const beyond = (number) => this.selected === null || (number - this.selected) * step > 0;
    this.select(flips.find(beyond) ?? flips[0]);
  }

  nearest(track, clientX) {
    const { left, width } = track.getBoundingClientRect();
    const at = ((clientX - left) / width) * this.turns.length - 0.5;
    return turnsIn(track).reduce((a, b) => (Math.abs(b - at) < Math.abs(a - at) ? b : a));
  }

  buttons(number) {
    return [this.turns[number].querySelector(".flip"), this.listed.get(number)];
  }

  select(number) {
    this.clear();
    this.selected = number;
    if (number === null) return;
    this.light(number, "selected");
    if (this.listed.has(number)) this.showFlip(number);
    if (this.tracks.has(number)) scrollWithin(this.tracks.get(number));
    this.reveal(number);
  }

  clear() {
    for (const added of all(this.root, ".badge, .ring, .quotes")) added.remove();
    for (const turn of all(this.root, ".selected, .trigger")) turn.className = "turn";
    for (const button of all(this.root, "[aria-pressed=true]")) button.ariaPressed = "false";
    if (this.status) this.status.textContent = "";
  }

  light(number, role) {
    this.turns[number].classList.add(role);
    const ring = element("span", `ring ring-${role}`);
    ring.style.left = `${((number + 0.5) / this.turns.length) * 100}%`;
    this.tracks.get(number)?.append(ring);
  }

  showFlip(number) {
    const [inline, listed] = this.buttons(number);
    inline.ariaPressed = listed.ariaPressed = "true";
    this.root.querySelector(".flips [data-flip][tabindex='0']").tabIndex = -1;
    listed.tabIndex = 0;

    const quotes = element("div", "quotes");
    for (const [, turn, score] of inline.dataset.triggers.matchAll(/(\d+):(\S+)/g)) {
      this.light(Number(turn), "trigger");
      this.turns[turn].querySelector(".about").append(element("b", "badge", `Trigger ${score}`));
      quotes.append(this.quote(turn, score));
    }
    if (!quotes.children.length) quotes.append(element("span", "note", "No trigger found."));
    listed.after(quotes);
    scrollWithin(listed.parentElement);

    const place = [...this.listed.keys()].indexOf(number) + 1;
    this.status.textContent = `${place} of ${this.listed.size}`;
  }

  /** A trigger's words, since the turn itself may be far off the screen. */
  quote(number, score) {
    const read = (part) => this.turns[number].querySelector(part)?.textContent ?? "";
    const source = element("span", "note", `Trigger ${score} · turn ${number} · `);
    source.append(element("bdi", "", read(".speaker")));
    const button = element("button", "quote", source, element("bdi", "words", read(".text")));
    button.dataset.quote = number;
    return button;
  }

  /** Brings a turn on screen, with the earliest trigger too if both fit. */
  reveal(number) {
    this.root.querySelector(".trigger")?.scrollIntoView({ block: "nearest" });
    this.turns[number].scrollIntoView({ block: "nearest" });
  }
}

// A page may hold thousands of conversations, so each is set up when it is first used.
const conversations = new Map();
for (const type of ["click", "keydown"]) {
  document.addEventListener(type, (event) => {
    const root = document.querySelector(".conversation:target, .conversation:only-child");
    if (!root) return;
    if (!conversations.has(root)) conversations.set(root, new Conversation(root));
    conversations.get(root)[type](event);
  });
}
