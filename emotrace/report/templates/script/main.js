// Shows the view that the route names, and runs the bar above it.

import { ConversationView } from "./conversation.js";
import { checkedCount, setLabels } from "./corrections.js";
import { allTurns, conversations, isSingle } from "./data.js";
import { all, el, fill } from "./dom.js";
import { downloadLabels } from "./download.js";
import { activeFilters } from "./filters.js";
import { listView } from "./lists.js";
import { address, go, route, watchRoute } from "./route.js";
import { summaryView } from "./summary.js";
import { counted } from "./wording.js";

const TYPING_MS = 150;

const main = document.querySelector("main");
const searchBox = document.getElementById("search");
const downloadButton = document.getElementById("download");
let conversationView = null;

const isList = () => ["conversations", "turns"].includes(route.view);

function showTabs() {
  const filtered = (view) =>
    view === route.view ? { ...route, c: null, t: null } : { ...activeFilters(), view };
  const tabs = isSingle
    ? [
        ["Transcript", {}],
        ["Summary", { view: "summary" }],
      ]
    : [
        ["Summary", {}],
        ["Conversations", filtered("conversations")],
      ];
  const tab = ([name, to]) =>
    el(
      "a",
      { id: `tab-${name}`, href: address(to), "aria-current": to.view === route.view && "page" },
      name,
    );
  fill(document.querySelector(".bar nav"), [...tabs, ["Turns", filtered("turns")]].map(tab));
  if (searchBox.value.trim() !== (route.q ?? "")) searchBox.value = route.q ?? "";
}

/** Puts the focus on the row of the conversation that was just left. */
function returnTo({ c, t }) {
  const links = all(main, "a").map((link) => [link, new URLSearchParams(link.hash.slice(1))]);
  const own = links.filter(([, to]) => to.get("c") === c);
  const [link] =
    (route.view === "turns" && own.find(([, to]) => to.get("t") === t)) || own[0] || [];
  link?.focus({ preventScroll: true });
  link?.scrollIntoView({ block: "center" });
}

function showConversation(conversation) {
  if (conversationView?.conversation !== conversation || conversationView.query !== route.q) {
    conversationView = new ConversationView(conversation, route.q);
    fill(main, conversationView.element);
  }
  conversationView.open(Number(route.t));
}

function show(left) {
  const focused = document.activeElement.id;
  const conversation = conversations[isSingle && !route.view ? 0 : Number(route.c)];
  const wasOpen = conversationView !== null;
  showTabs();
  if (conversation) showConversation(conversation);
  else {
    conversationView = null;
    fill(main, isList() ? listView() : summaryView());
    if (wasOpen || left?.view !== route.view || left?.page !== route.page) scrollTo(0, 0);
  }
  if (!left) return; // a page that has just loaded must not take the focus from its notebook
  const kept = (focused && document.getElementById(focused)) || main.querySelector("h1[tabindex]");
  kept?.focus({ preventScroll: true });
  if (wasOpen && !conversation && kept !== searchBox) returnTo(left);
}

function search() {
  const isTyping = isList() && !conversationView;
  const from = isTyping ? route : { view: "turns" };
  go({ ...from, q: searchBox.value.trim(), page: null }, { replace: isTyping });
}

function showCount() {
  downloadButton.hidden = !checkedCount();
  downloadButton.textContent = `Download ${counted(checkedCount(), "label")}`;
}

let typing;
searchBox.addEventListener("input", () => {
  clearTimeout(typing);
  typing = setTimeout(search, TYPING_MS);
});
downloadButton.addEventListener("click", downloadLabels);
document.getElementById("forget").addEventListener("click", () => {
  if (confirm(`Forget your ${counted(checkedCount(), "label")}?`)) setLabels(allTurns, () => null);
});
addEventListener("labelled", ({ detail: turns }) => {
  showCount();
  conversationView?.relabel(turns);
});
addEventListener("keydown", (event) => {
  const isShortcut = (event.ctrlKey || event.metaKey) && !event.getModifierState("AltGraph");
  if (isShortcut || event.defaultPrevented || event.target.matches("input, select")) return;
  if (document.querySelector(":popover-open")) return; // Escape must close the help
  const action = event.key === "/" ? () => searchBox.focus() : conversationView?.action(event);
  if (!action) return;
  event.preventDefault();
  action();
});
showCount();
watchRoute(show);
