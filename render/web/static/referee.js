// The referee's tab: the links, and putting the game right.

import { address, post } from "./host.js";
import { $, button, element, trouble } from "./text.js";

const linkTo = (secret) => location.origin + address.replace(/[^/]*$/, secret);

export class Referee {
  constructor() {
    const asked = (question, action, more = () => ({})) => () => confirm(question) && this.#do(action, more());
    $("play").addEventListener("click", asked("Play the turn now? The late keep their standing orders.", "play"));
    $("undo").addEventListener("click", asked("Undo the last turn? Every side must send its orders for it again.", "undo"));
    $("look").addEventListener("click", asked("See what no side may know? Every player will be told.", "look"));
    $("invite").addEventListener("click", () => this.#do("invite", { side: $("mates-side").value, name: $("mate").value }));
    $("correct").addEventListener("click", () => this.#do("correct", { unit: $("unit").value, changes: $("changes").value }));
  }

  show(state) {
    this.turn = state.turn;
    $("look").disabled = state.has_looked;
    $("play").disabled = state.finished;
    const listed = JSON.stringify(state.links);
    if (listed === this.listed) return;
    this.listed = listed;
    $("links").replaceChildren(...state.links.map((link) => this.#row(link)));
    $("mates-side").replaceChildren(...state.sides.map((side) => element("option", "", side)));
  }

  #row({ whose, secret, digest, is_team_mate }) {
    const box = Object.assign(element("input", ""), { value: linkTo(secret), readOnly: true, ariaLabel: `The link for ${whose}` });
    const copy = () => { box.select(); navigator.clipboard?.writeText(box.value); };
    const change = (action, question) => () => confirm(question) && this.#do(action, { link: digest });
    return element(
      "div", "link", element("span", "bold", whose), box, button("Copy", copy), " ",
      button("Replace", change("replace", `Give ${whose} a new link? The old one stops working, and its orders for this turn are dropped.`)), " ",
      ...(is_team_mate ? [button("Remove", change("remove", `Remove ${whose}?`))] : []),
    );
  }

  async #do(action, fields) {
    try {
      const { moved_to } = await (await post(action, JSON.stringify({ ...fields, note: $("note").value, turn: this.turn }))).json();
      if (moved_to) location.replace(linkTo(moved_to));
      trouble();
    } catch (error) {
      trouble(error.message);
    }
  }
}
