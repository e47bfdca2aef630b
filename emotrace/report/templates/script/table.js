// Sortable tables.
//
// A column is { key, name, cell, value, falling, className }. `cell` draws an item. With `value`
// the column can be sorted, at first from the highest if it is `falling`. An order is a column's
// key, after a minus sign if it falls.

import { el } from "./dom.js";
import { address } from "./route.js";

const COLLATOR = new Intl.Collator("en", { numeric: true });

/** Items without a value come last either way. */
export function sorted(items, columns, order) {
  const value = columns.find(({ key }) => key === order?.replace(/^-/, ""))?.value;
  if (!value) return items;
  const sign = order.startsWith("-") ? -1 : 1;
  const compare = ([a], [b]) => {
    if (a === null || b === null) return (a === null) - (b === null);
    return sign * (typeof a === "string" ? COLLATOR.compare(a, b) : a - b);
  };
  const keyed = items.map((item) => [value(item) ?? null, item]);
  return keyed.sort(compare).map(([, item]) => item);
}

function columnHead({ key, name, value, falling, className }, order, sortedBy) {
  const [first, second] = falling ? [`-${key}`, key] : [key, `-${key}`];
  const state = { [key]: "ascending", [`-${key}`]: "descending" };
  const href = value && sortedBy && address(sortedBy(order === first ? second : first));
  const attributes = { scope: "col", class: className, "aria-sort": href && state[order] };
  return el("th", attributes, href ? el("a", { id: `sort-${key}`, href }, name) : name);
}

/** `sortedBy` gives the route that shows the table in another order. */
export function table(items, columns, order, sortedBy) {
  const row = (item) =>
    columns.map(({ name, cell, className }, place) =>
      place
        ? el("td", { class: className, "data-name": name }, cell(item))
        : el("th", { scope: "row" }, cell(item)),
    );
  return el(
    "table",
    el(
      "thead",
      el(
        "tr",
        columns.map((column) => columnHead(column, order, sortedBy)),
      ),
    ),
    el(
      "tbody",
      items.map((item) => el("tr", row(item))),
    ),
  );
}
