// The timeline: a lane for each speaker, a track for each emotion, and a dot for each turn.
//
// In the SVG paths, x is the turn's number and y is the track's place in its lane.

import { colourOf, labels } from "./data.js";
import { all, el, fill, scrollWithin } from "./dom.js";
import { card, concernMeter, iconButton, note, verdict } from "./parts.js";
import { counted, thousands } from "./wording.js";

const FIRST_LANES = 6;
const CLOSEST = 20; // turns in view at full zoom
const DENSE = 120; // with more in view, dots shrink and lines go

const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

export const hasLane = ({ name, read }) => name !== null && read.length > 0;

function drawing(className, height, path) {
  const attributes = { preserveAspectRatio: "none", "aria-hidden": "true", "data-height": height };
  return el(`svg.${className}`, attributes, el("path", { d: path }));
}

export class Timeline {
  constructor({ turns, speakers }, onSelect) {
    Object.assign(this, { length: turns.length, onSelect, selected: null, tracks: new Map() });
    this.speakers = speakers.filter(hasLane).sort((a, b) => b.read.length - a.read.length);
    this.lanes = new Map();
    this.chart = el("div.scroll", {
      tabindex: 0,
      role: "group",
      "aria-label":
        "Timeline. Left and right step through a speaker's turns; up and down change speaker.",
      onkeydown: (event) => this.keydown(event),
      onwheel: (event) => this.wheel(event),
    });
    this.range = note();
    this.tip = el("div.tip", { role: "tooltip", hidden: "" });
    this.more = el("button.more", { onclick: () => this.addLanes(this.speakers) });
    this.slider = el("input", {
      type: "range",
      "aria-label": "First turn in view",
      oninput: () => this.frame(this.slider.valueAsNumber, this.span),
    });
    const zoom = turns.length > CLOSEST && [
      iconButton("−", "Zoom out", () => this.zoom(3)),
      iconButton("+", "Zoom in", () => this.zoom(1 / 3)),
    ];
    this.element = card(
      "timeline",
      "Timeline",
      [this.range, zoom],
      this.slider,
      this.chart,
      this.tip,
    );
    [this.start, this.span] = [0, turns.length];
    this.addLanes(this.speakers.slice(0, FIRST_LANES));
  }

  addLanes(speakers) {
    for (const speaker of speakers) {
      if (!this.lanes.has(speaker)) this.lanes.set(speaker, this.lane(speaker));
    }
    const hidden = this.speakers.length - this.lanes.size;
    this.more.textContent = `Show ${counted(hidden, "more speaker")}`;
    fill(
      this.chart,
      this.speakers.map((speaker) => this.lanes.get(speaker)),
      hidden > 0 && this.more,
    );
    this.frame(this.start, this.span);
  }

  lane({ name, read, concern }) {
    const byEmotion = Map.groupBy(read, (turn) => turn.emotion);
    const felt = labels.filter((label) => byEmotion.has(label));
    const points = read.map((turn) => `${turn.number},${felt.indexOf(turn.emotion)}`);
    return el(
      "div.lane",
      el(
        "header",
        el("h3", el("bdi", name)),
        note(counted(read.length, "turn")),
        concern !== null && note("concern ", concernMeter(concern)),
      ),
      el(
        "div.tracks",
        drawing("line", felt.length, `M${points.join(" ")}`),
        felt.map((label) => [el("bdi", label), this.track(label, byEmotion.get(label))]),
      ),
    );
  }

  track(label, turns) {
    const attributes = {
      "--colour": colourOf(label),
      onclick: (event) => this.onSelect(this.nearest(turns, event)),
      onpointermove: (event) => this.hover(this.nearest(turns, event), event),
      onpointerleave: () => this.hover(null),
    };
    // Round caps turn tiny strokes into dots, so one element draws any number of them.
    const dots = drawing("dots", 1, turns.map((turn) => `M${turn.number} 0v.001`).join(""));
    const track = el("div.track", attributes, dots);
    for (const turn of turns) this.tracks.set(turn, track);
    return track;
  }

  /** Where the pointer is, in turns. */
  at({ clientX }) {
    const { left, width } = this.chart.querySelector(".dots").getBoundingClientRect();
    return this.start + clamp((clientX - left) / width, 0, 1) * this.span - 0.5;
  }

  nearest(turns, event) {
    const at = this.at(event);
    return turns.reduce((a, b) => (Math.abs(b.number - at) < Math.abs(a.number - at) ? b : a));
  }

  hover(turn, event) {
    this.element.querySelector(".ring-hover")?.remove();
    this.tip.hidden = !turn || event.pointerType === "touch";
    if (this.tip.hidden) return;
    this.ring(turn, "hover");
    const about = el(
      "div.about",
      note(`Turn ${turn.number}`),
      el("bdi.speaker", turn.speaker),
      verdict(turn),
    );
    fill(this.tip, about, el("bdi.words", turn.text));
    this.tip.style.setProperty("--x", `${event.clientX}px`);
    this.tip.style.setProperty("--y", `${event.clientY}px`);
  }

  /** Shows `span` turns from `start`. */
  frame(start, span) {
    this.span = clamp(span, Math.min(CLOSEST, this.length), this.length);
    this.start = clamp(start, 0, this.length - this.span);
    for (const svg of all(this.chart, "svg")) {
      svg.setAttribute("viewBox", `${this.start - 0.5} -0.5 ${this.span} ${svg.dataset.height}`);
    }
    this.chart.style.setProperty("--start", this.start);
    this.chart.style.setProperty("--span", this.span);
    this.chart.classList.toggle("dense", this.span > DENSE);
    const [first, count] = [Math.round(this.start), Math.round(this.span)];
    Object.assign(this.slider, {
      max: this.length - count,
      value: first,
      hidden: count === this.length,
    });
    this.range.textContent = `turns ${thousands(first)} to ${thousands(first + count - 1)}`;
  }

  isInView = (turn) => turn && turn.number >= this.start && turn.number < this.start + this.span;

  /** Scales the span, keeping one place still: by default the selected turn, or the middle. */
  zoom(
    factor,
    still = this.isInView(this.selected) ? this.selected.number : this.start + this.span / 2,
  ) {
    const span = clamp(this.span * factor, CLOSEST, this.length);
    const edge = still + 0.5;
    this.frame(edge - ((edge - this.start) * span) / this.span, span);
  }

  /** A pinch, or the wheel with Ctrl, zooms. A sideways swipe pans. */
  wheel(event) {
    const { ctrlKey, metaKey, deltaX, deltaY } = event;
    if (this.length <= CLOSEST) return;
    if (ctrlKey || metaKey) this.zoom(Math.exp(clamp(deltaY, -50, 50) / 100), this.at(event));
    else if (Math.abs(deltaX) > Math.abs(deltaY))
      this.frame(this.start + (deltaX * this.span) / 400, this.span);
    else return;
    event.preventDefault();
  }

  keydown(event) {
    const [along, across] =
      { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key] ??
      [];
    if (along === undefined || event.altKey || event.metaKey) return;
    event.preventDefault();
    const lane = this.speakers.findIndex((each) => each.read.includes(this.selected));
    if (lane < 0) return this.onSelect(this.speakers[0].read[0]);
    const { read } = this.speakers[clamp(lane + across, 0, this.speakers.length - 1)];
    const place = read.findLastIndex((turn) => turn.number <= this.selected.number);
    this.onSelect(read[clamp(place + along, 0, read.length - 1)]);
  }

  ring(turn, role) {
    this.tracks.get(turn)?.append(el(`span.ring.ring-${role}`, { "--turn": turn.number }));
  }

  select(turn) {
    for (const ring of all(this.chart, ".ring")) ring.remove();
    this.selected = turn;
    const speaker = this.speakers.find((each) => each.read.includes(turn));
    if (!speaker) return;
    const triggers = turn.flip?.triggers.map((trigger) => trigger.turn) ?? [];
    const names = [turn, ...triggers].map((each) => each.speaker);
    const missing = this.speakers.filter(
      (each) => names.includes(each.name) && !this.lanes.has(each),
    );
    if (missing.length) this.addLanes(missing);
    if (!this.isInView(turn)) this.frame(turn.number - this.span / 2, this.span);
    this.ring(turn, "selected");
    for (const trigger of triggers) this.ring(trigger, "trigger");
    scrollWithin(this.lanes.get(speaker));
    scrollWithin(this.tracks.get(turn));
  }
}
