// The host's list of people: who is waiting, and each seat's team and history.

import { $, button, el, redraw, request, showProblem } from "./shared.js";

const HOST = 0;
const [NONE, NEW, WATCHES] = [" none", " new", " watches"]; // no player's name starts with a space

let players = [];
let drawn;

export async function loadPlayers() {
  ({ players } = await request("players"));
  if (drawn) drawSeats(...drawn);
}

const sameName = (name) => players.find((player) => player.localeCompare(name.trim(), "en", { sensitivity: "base" }) === 0);

export function drawSeats(host, key, send) {
  drawn = [host, key, send];
  const teams = [...new Set([...host.seats, ...host.waiting].map((seat) => seat.team).filter(Boolean))];
  redraw($("team-names"), teams, (team) => new Option(team));
  const seats = host.seats.map(({ is_here: _, ...seat }) => ({ ...seat, key, known: players.length }));
  redraw($("seats"), seats, (seat) => row(seat, false, send));
  for (const [at, seat] of host.seats.entries()) $("seats").children[at].classList.toggle("absent", !seat.is_here);
  // By person, so that letting one in doesn't undo the edits to the next.
  const rows = new Map([...$("knocks").children].map((form) => [form.dataset.who, form]));
  const wanted = host.waiting.map((knock) => rows.get(`${key} ${knock.person}`) ?? row({ ...knock, key }, true, send));
  for (const form of rows.values()) if (!wanted.includes(form)) form.remove();
  $("knocks").append(...wanted.filter((form) => !form.isConnected));
  $("knocks-box").hidden = !wanted.length;
}

function row(seat, isWaiting, send) {
  const name = Object.assign(el("input"), { value: seat.name, maxLength: 100, required: true });
  const team = Object.assign(el("input"), { value: seat.team, maxLength: 100, placeholder: "Plays alone" });
  team.setAttribute("list", "team-names");
  const history = el("select");
  const options = [[NEW, "A new player's"], ...players.map((player) => [player, player]), [NONE, "None"], [WATCHES, "Doesn't play"]];
  history.append(...options.map(([value, text]) => new Option(text, value)));
  const isNew = seat.history === undefined;
  history.value = !seat.plays ? WATCHES : isNew ? sameName(seat.name) ?? NEW : seat.history ?? NONE;

  async function save() {
    showProblem("");
    const chosen = history.value;
    if (seat.person === HOST && name.value === "Host" && !chosen.startsWith(" ")) name.value = chosen;
    if (chosen === NEW && sameName(name.value)) throw new Error(`There is a player ${sameName(name.value)} already. Pick that history, or add an initial to the name.`);
    const own = chosen === NEW ? name.value : chosen.startsWith(" ") ? null : chosen;
    await request(`rooms/${seat.key}/seats`, { person: seat.person, name: name.value, team: team.value, plays: chosen !== WATCHES, history: own });
    await loadPlayers();
  }

  const form = el("form.seat",
    el("label", seat.person === HOST ? "You" : seat.is_back ? "Back on another device" : "Name", name),
    el("label", "Team", team), el("label", "History", history),
    el("div.row", isWaiting && el("button.main", "Let in"),
      seat.person !== HOST && button(isWaiting ? "Turn away" : "Remove", () => send("remove", { person: seat.person }))));
  form.dataset.who = `${seat.key} ${seat.person}`;
  form.onsubmit = (event) => {
    event.preventDefault();
    return save();
  };
  if (!isWaiting) form.onchange = save;
  return form;
}

// After a click, the next person's row slides under the pointer.
for (const id of ["knocks", "seats"]) {
  $(id).addEventListener("click", (event) => {
    if (event.detail < 2 || !event.target.matches("button")) return;
    event.preventDefault();
    event.stopPropagation();
  }, { capture: true });
}
