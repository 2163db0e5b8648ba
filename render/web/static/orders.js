// A player's orders. The text is the draft, and a tap only edits it, with clauses that the host has written.

import { get, post, Refusal } from "./host.js";
import { $, button, element, line, trouble } from "./text.js";

const PAUSE = 350; // milliseconds after typing, before the draft is checked
const ADVICE = "Tap one of your units, then where it is to go, then its target. Or type any order.";

export class Orders {
  #checks = 0;

  constructor(chart) {
    this.chart = chart;
    chart.onTap = (thing) => this.#tap(thing).catch((error) => trouble(error.message));
    $("draft").addEventListener("input", () => this.#changed(PAUSE));
    $("send").addEventListener("click", () => this.#send());
  }

  show(view, state) {
    const shelf = `jumppoint ${state.game} ${state.whose}`, kept = JSON.parse(localStorage.getItem(shelf));
    Object.assign(this, { view, shelf, turn: state.turn + 1, sent: state.has_sent ? view.draft : null });
    $("draft").value = kept?.turn === this.turn ? kept.text : view.draft;
    $("units").replaceChildren(...view.own.map(({ key, name }) => button(name, () => this.#tap({ key }))));
    $("advice").textContent = ADVICE;
    this.#changed(0);
  }

  async #tap({ key, move, spot }) {
    const { chart, view } = this, own = view?.own.find((each) => each.key === (key ?? chart.picked));
    if (key && own) return this.#pick(key === chart.picked ? null : key);
    if (key && key in (view?.targets ?? {}) && chart.picked) return this.#tell("fire", view.targets[key]);
    if (move) {
      this.#tell("move", move.order);
      $("advice").textContent = [`${move.order}: deals ${move.deals}, and takes up to ${move.takes}`, ...move.warnings].join("; ") + ".";
    } else if (spot && own) this.#tell("move", (await get(`place?x=${spot[0]}&y=${spot[1]}`)).order);
  }

  async #pick(key) {
    const { chart } = this;
    Object.assign(chart, { picked: key, reach: { moves: [], ghosts: {} } });
    this.view.own.forEach((each, n) => $("units").children[n].setAttribute("aria-pressed", each.key === key));
    $("advice").textContent = key ? "Tap a dot, or any place further off; and an enemy to fire at it." : ADVICE;
    const reach = key ? await get(`moves?unit=${encodeURIComponent(key)}`) : chart.reach;
    if (chart.picked !== key) return;
    chart.reach = reach;
    const own = reach.moves.flatMap((move) => [move.path[0], move.path.at(-1)]);
    const away = (at) => Math.hypot(at[0] - own[0][0], at[1] - own[0][1]);
    const foes = own.length ? Object.keys(this.view.targets).map((foe) => chart.chart.units[foe].at).filter((at) => away(at) < 45) : [];
    chart.fit(own.length ? [...own, ...foes.sort((a, b) => away(a) - away(b)).slice(0, 3)] : undefined);
  }

  // It edits the picked unit's line under this turn's heading, and makes either if need be.
  #tell(part, clause) {
    const subject = this.view.own.find((each) => each.key === this.chart.picked).subject;
    const lines = $("draft").value.split("\n"), heading = `turn ${this.turn}`;
    if (!lines.some((each) => each.trim() === heading)) lines.push(heading);
    const first = lines.findIndex((each) => each.trim() === heading) + 1;
    const next = lines.findIndex((each, n) => n >= first && /^\s*(turn \d|always|set-up)/i.test(each));
    const place = lines.findIndex((each, n) => n >= first && (next < 0 || n < next) && each.trim().startsWith(`${subject}:`));
    const had = place < 0 ? [] : lines[place].trim().slice(subject.length + 1).split(";").map((each) => each.trim());
    const isFire = (each) => /^(fire|attack|hold fire|prefer)/i.test(each);
    const kept = had.filter((each) => each && each !== "auto" && isFire(each) !== (part === "fire"));
    const clauses = part === "fire" ? [...kept, clause] : [clause, ...kept];
    lines.splice(place < 0 ? first : place, place < 0 ? 0 : 1, `  ${subject}: ${[...clauses, "auto"].join("; ")}`);
    $("draft").value = lines.join("\n");
    this.#changed(0);
  }

  #changed(pause) {
    localStorage.setItem(this.shelf, JSON.stringify({ turn: this.turn, text: $("draft").value }));
    this.#saySent();
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.#check(), pause);
  }

  #saySent() {
    const isSent = this.sent === $("draft").value;
    $("sent").textContent = isSent ? "Sent. You can change them until the turn plays." : this.sent === null ? "Not sent yet." : "Changed since you sent them.";
    $("sent").className = isSent ? "green" : "yellow";
  }

  async #check() {
    const check = ++this.#checks;
    let rows, plots = {};
    try {
      const answer = await (await post(`check?turn=${this.turn}`, $("draft").value)).json();
      [rows, plots] = [answer.receipt.map(line), answer.plots];
    } catch (error) {
      rows = [element("div", "line magenta", error instanceof Refusal ? error.message : "The host does not answer.")];
    }
    if (check !== this.#checks) return;
    $("receipt").replaceChildren(...rows);
    this.chart.plots = plots;
    this.chart.draw();
  }

  async #send() {
    const { turn } = this, text = $("draft").value;
    $("send").disabled = true;
    try {
      await post(`orders?turn=${turn}`, text);
      if (turn === this.turn) this.sent = text;
      trouble();
    } catch (error) {
      trouble(error instanceof Refusal ? error.message : "The host does not answer, so your orders may not have come. Send them again.");
    }
    $("send").disabled = false;
    this.#saySent();
  }
}
