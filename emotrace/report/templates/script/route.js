// The address says all that is shown, so that Back, reloading and copied links work.
//
// `view` is summary, conversations or turns. `c` opens a conversation over that view, and `t`
// selects one of its turns. The other keys are the lists' filters, `sort` and `page`.

// Browsers refuse to rewrite the address as fast as a held key repeats.
const SETTLE_MS = 100;

export let route = null;
let onChange, pendingWrite;

export function address(to) {
  const given = Object.entries(to).filter(([, value]) => (value ?? "") !== "");
  return `#${new URLSearchParams(given)}`;
}

const parsed = (hash) => Object.fromEntries(new URLSearchParams(hash.slice(1)));

// A notebook's frame would resolve a bare "#…" against the notebook's own address.
const absolute = (to) => location.href.split("#")[0] + address(to);

const pageLinks = () => [...document.querySelectorAll("main a")];

/** Notes a change that the view has already made, such as its selection. */
export function amend(changes) {
  route = parsed(address({ ...route, ...changes }));
  clearTimeout(pendingWrite);
  pendingWrite = setTimeout(() => history.replaceState(null, "", absolute(route)), SETTLE_MS);
}

/** Shows another route. With `replace`, Back skips the present one. */
export function go(to, { replace = false } = {}) {
  if (!replace) {
    const place = { scrollY, link: pageLinks().indexOf(document.activeElement) };
    history.replaceState(place, "", absolute(route));
    history.pushState(null, "", absolute(to));
  }
  const left = route;
  route = {};
  amend(to);
  onChange(left);
}

function followAddress() {
  clearTimeout(pendingWrite);
  const left = route;
  route = parsed(location.hash);
  onChange(left);
  if (history.state && !route.t) {
    scrollTo(0, history.state.scrollY);
    pageLinks()[history.state.link]?.focus({ preventScroll: true });
  }
}

/** Calls `listener` now with null, and after each move with the route that was left. */
export function watchRoute(listener) {
  onChange = listener;
  history.scrollRestoration = "manual";
  addEventListener("popstate", followAddress);
  addEventListener("click", (event) => {
    const href = event.target.closest("a[href^='#']")?.getAttribute("href");
    if (!href || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go(parsed(href));
  });
  followAddress();
}
