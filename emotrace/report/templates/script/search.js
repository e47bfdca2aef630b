// Words to look for, in any order and letter case. "Quoted words" must stand together.

import { el } from "./dom.js";

const sources = (query = "") =>
  [...query.normalize().matchAll(/["“”]([^"“”]+)|\S+/g)]
    .map(([word, phrase]) => (phrase ?? word).trim())
    .filter((term) => term && !/^["“”]$/.test(term))
    .map((term) =>
      term
        .replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")
        .replace(/['’]/g, "['’]")
        .replace(/\s+/g, "\\s+"),
    );

/** A test of whether a text has all of the query's words. */
export function searcher(query) {
  const patterns = sources(query).map((source) => new RegExp(source, "iu"));
  return (text) => patterns.every((pattern) => pattern.test(text.normalize()));
}

/** A function that gives a text's nodes, with the query's words marked. */
export function highlighter(query) {
  const terms = sources(query);
  if (!terms.length) return (text) => text;
  const pattern = new RegExp(`(${terms.join("|")})`, "iu");
  return (text) => text.split(pattern).map((part, place) => (place % 2 ? el("b.hit", part) : part));
}
