// Numbers and phrases.

const NUMBER = new Intl.NumberFormat("en");

export const thousands = (count) => NUMBER.format(count);
export const percent = (share) => `${Math.round(share * 100)}%`;
export const counted = (count, noun) => `${thousands(count)} ${noun}${count === 1 ? "" : "s"}`;

/** Why a turn has no emotion. */
export const unread = ({ text }) =>
  text.trim() ? "the model cannot read this language" : "empty turn";
