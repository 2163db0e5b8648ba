// The page asks the host for its state once a second, and for everything else only when that says there is news.

import { address, get, Refusal } from "./host.js";
import { Chart } from "./map.js";
import { Orders } from "./orders.js";
import { Referee } from "./referee.js";
import { $, line, sheet } from "./text.js";

const EVERY = 1000; // milliseconds
const tabs = [...document.querySelectorAll("nav button")];
export const chart = new Chart($("map"));
let shown = null, orders = null, referee = null;

function turnTo(name) {
  for (const tab of tabs) {
    tab.setAttribute("aria-pressed", tab.dataset.tab === name);
    $(tab.dataset.tab).hidden = tab.dataset.tab !== name;
  }
}

function inWords(state) {
  if (state.finished) return state.result;
  const due = state.due ? `, until ${new Date(1000 * state.due).toLocaleString([], { weekday: "short", hour: "2-digit", minute: "2-digit" })}` : "";
  const waiting = state.awaited.length ? `waiting for ${state.awaited.join(", ")}${due}` : state.is_playing ? "being played" : "waiting for the referee";
  return [`Turn ${state.turn + 1}: ${waiting}.`, ...state.notices].join(" ");
}

async function show(state) {
  const view = await get("view"), isPlayer = state.role === "player", isNewTurn = shown !== null && shown.turn !== state.turn;
  const open = { orders: isPlayer && !state.finished, referee: state.role === "referee", sheets: isPlayer };
  for (const tab of tabs) tab.hidden = open[tab.dataset.tab] === false;
  $("news").replaceChildren(...view.report.map(line));
  $("briefing").replaceChildren(...view.briefing.map(line));
  $("sheets").replaceChildren(...(view.sheets ?? []).map(sheet));
  Object.assign($("record"), { href: `${address}/record`, hidden: !state.finished });
  chart.show(view.chart, isNewTurn);
  if (open.orders) (orders ??= new Orders(chart)).show(view, state);
  if (shown === null || shown.finished !== state.finished) turnTo(open.referee ? "referee" : open.orders ? "orders" : "report");
}

async function keepUp() {
  try {
    const state = await get("state");
    if (state.role === "referee") (referee ??= new Referee()).show(state);
    if (state.edition !== shown?.edition) await show(state);
    shown = state;
    $("status").textContent = inWords(state);
  } catch (error) {
    $("status").textContent = error instanceof Refusal ? error.message : "The host does not answer. This page will keep trying.";
  }
  setTimeout(keepUp, EVERY);
}

for (const tab of tabs) tab.addEventListener("click", () => turnTo(tab.dataset.tab));
$("replay").addEventListener("click", () => chart.replay());
$("fit").addEventListener("click", () => chart.fit());
$("zoom-in").addEventListener("click", () => chart.zoom(1.4));
$("zoom-out").addEventListener("click", () => chart.zoom(1 / 1.4));
keepUp();
