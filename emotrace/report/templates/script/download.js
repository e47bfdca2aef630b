// The reader's labels, as the table that `emotrace evaluate` and `emotrace adapt` read.

import { checkedConversations, givenLabel, isChecked, noteDownloaded } from "./corrections.js";
import { el } from "./dom.js";

const HEADER = [
  "conversation",
  "turn",
  "speaker",
  "time",
  "text",
  "emotion",
  "predicted",
  "checked",
];

// As in emotrace/formulas.py: what a spreadsheet would evaluate gains an apostrophe.
const FORMULA = /^(\t|[\s\u200b-\u200f\u2060]*[-=+@－＝＋＠])/;

function csvCell(value) {
  const text = String(value ?? "");
  const guarded = FORMULA.test(text) ? `'${text}` : text;
  return /[",;\t\r\n]/.test(guarded) ? `"${guarded.replaceAll('"', '""')}"` : guarded;
}

function csvRow(turn) {
  const { conversation, number, speaker, time, text, emotion } = turn;
  const verdicts = [givenLabel(turn) ?? emotion, emotion, isChecked(turn) ? "yes" : ""];
  return [conversation.id, number, speaker, time, text, ...verdicts];
}

/** Saves every turn of each conversation that has a checked turn, since the others are context. */
export function downloadLabels() {
  const rows = [HEADER, ...checkedConversations().flatMap((each) => each.turns.map(csvRow))];
  const lines = rows.map((row) => `${row.map(csvCell).join(",")}\r\n`);
  const href = URL.createObjectURL(new Blob(["\ufeff", lines.join("")], { type: "text/csv" }));
  el("a", { href, download: "corrections.csv" }).click();
  noteDownloaded();
}
