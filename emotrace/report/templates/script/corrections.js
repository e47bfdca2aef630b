// The labels that the reader has given. A turn with one is checked, whether or not it differs.

import { allTurns, conversations, digest } from "./data.js";

// All local files share one store, so it holds only places and labels, and never a turn's text.
const STORE = `emotrace:${digest}`;

const placeOf = (turn) => `${turn.conversation.position}:${turn.number}`;
let given = new Map();
let isSafe = true;

function load() {
  try {
    given = new Map(JSON.parse(localStorage.getItem(STORE)));
  } catch {} // a notebook's frame has no store
}

function save() {
  try {
    localStorage.setItem(STORE, JSON.stringify([...given]));
    isSafe = true;
  } catch {
    isSafe = false;
  }
}

export const givenLabel = (turn) => (given.size ? given.get(placeOf(turn)) : undefined);
export const isChecked = (turn) => givenLabel(turn) !== undefined;
export const isCorrected = (turn) => isChecked(turn) && givenLabel(turn) !== turn.emotion;
export const checkedCount = () => given.size;
export const labelsInUse = () => new Set(given.values());
export const checkedConversations = () =>
  conversations.filter((each) => each.turns.some(isChecked));

/** Gives each turn the label that `labelOf` says, or with none takes its label back. */
export function setLabels(turns, labelOf) {
  for (const turn of turns) {
    const label = labelOf(turn);
    if (label) given.set(placeOf(turn), label);
    else given.delete(placeOf(turn));
  }
  save();
  dispatchEvent(new CustomEvent("labelled", { detail: turns }));
}

export const setLabel = (turn, label) => setLabels([turn], () => label);

export function noteDownloaded() {
  isSafe = true;
}

load();
addEventListener("storage", ({ key }) => {
  if (key !== STORE) return;
  load(); // or this tab's next label would overwrite the other tab's
  dispatchEvent(new CustomEvent("labelled", { detail: allTurns }));
});
addEventListener("beforeunload", (event) => {
  if (!isSafe && given.size) event.preventDefault();
});
