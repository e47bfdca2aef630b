// Making elements. Strings only ever become text nodes or attributes, so no markup is parsed.

const SVG_TAGS = ["svg", "path"];

/**
 * An element from a name such as "span.note", optional attributes, and children in any nesting.
 * An attribute named "onclick" is a listener, and one named "--size" is a CSS variable.
 */
export function el(name, ...content) {
  const [tag, ...classes] = name.split(".");
  const made = SVG_TAGS.includes(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  made.classList.add(...classes);
  const attributes = content[0]?.constructor === Object ? content.shift() : {};
  for (const [key, value] of Object.entries(attributes)) {
    if (value === null || value === undefined || value === false) continue;
    if (key.startsWith("on")) made.addEventListener(key.slice(2), value);
    else if (key.startsWith("--")) made.style.setProperty(key, value);
    else made.setAttribute(key, value);
  }
  return fill(made, content);
}

/** Replaces an element's children. Null, undefined and false are left out. */
export function fill(parent, ...content) {
  parent.replaceChildren();
  for (const child of content.flat(Infinity)) {
    if (child !== null && child !== undefined && child !== false) parent.append(child);
  }
  return parent;
}

export const all = (root, selector) => [...root.querySelectorAll(selector)];

/** Scrolls a list to its item without moving the page, as scrollIntoView would. */
export function scrollWithin(item) {
  const list = item.closest(".scroll");
  const [outer, inner] = [list.getBoundingClientRect(), item.getBoundingClientRect()];
  list.scrollTop += Math.min(inner.top - outer.top, Math.max(0, inner.bottom - outer.bottom));
}
