// Which player is at this browser. The Play and Study pages share the choice.

import { request } from "./shared.js";

const pickers = [...document.querySelectorAll("select.who")];

export function choosePlayer(name) {
  localStorage.setItem("player", name);
  for (const picker of pickers) picker.value = name;
}

// Asked afresh, since players are also added and renamed from the command line.
export async function currentPlayer() {
  const { players } = await request("players");
  for (const picker of pickers) picker.replaceChildren(...players.map((name) => new Option(name, name)));
  const saved = localStorage.getItem("player");
  const name = players.includes(saved) ? saved : players[0];
  choosePlayer(name);
  return name;
}

for (const picker of pickers) picker.addEventListener("input", () => choosePlayer(picker.value));
