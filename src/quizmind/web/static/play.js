// Choosing a match, and the player's history.

import { account } from "./account.js";
import { filtersIn, offerFilters } from "./filters.js";
import { currentRoom, enter, newRoom, whenChanged } from "./host.js";
import { hideSetupForMatch, offerSetup } from "./opponent.js";
import { $, button, counted, el, fill, on, percent, queryOf, request, styled, table } from "./shared.js";
import { currentPlayer } from "./who.js";

let pool, filters;
let packet = Promise.resolve(null); // the upload, which a match waits for
let isStarting = false;

function offer(choices, chosen = filtersIn(new URLSearchParams())) {
  filters = chosen;
  offerFilters("play-filters", choices, filters, (changes) => offer(choices, { ...filters, ...changes }));
}

async function once(work) {
  if (isStarting) return;
  isStarting = true;
  await work().finally(() => { isStarting = false; });
}

const start = (choose) => once(async () => {
  const choice = { level: $("level").value, bonuses: $("with-bonuses").checked, ...(await choose()), count: Number($("count").value) };
  const room = currentRoom();
  const key = room?.key ?? (await newRoom($("play-player").value, { isOpen: false }));
  await request(`rooms/${key}/matches`, choice).catch(async (error) => {
    if (!room) await request(`rooms/${key}/close`, {});
    throw error;
  });
  if (!room) enter(key);
});

async function chosenQuestions() {
  let waited;
  while (waited !== packet) await (waited = packet); // another file may be picked meanwhile
  return { packet: (await packet)?.packet ?? "", filters };
}

async function showRoom() {
  const room = currentRoom();
  $("setup").hidden = Boolean(room) && (!room.isOpen || room.state === "playing");
  $("own-name").hidden = $("hosting").hidden = Boolean(room);
  $("setup-title").textContent = room ? "The next match" : "Play tossups";
  hideSetupForMatch(Boolean(room));
  fill("open-rooms");
  if (room) $("history").hidden = true;
  else await Promise.all([showHistory(), offerOpenRooms()]);
}

async function offerOpenRooms() {
  const rooms = await request("rooms");
  if (currentRoom()) return;
  $("open-room").textContent = `Open ${rooms.length ? "another" : "a"} room to this network`;
  fill("open-rooms", rooms.map(({ key, guests }) => el("p.note", `A room is open${guests.length ? `, with ${guests.join(", ")}` : ""}. `,
    button("Go back to it", () => enter(key), "button.link"))));
}

export async function showHistory() {
  const player = await currentPlayer();
  const { categories, missed, missed_count: count } = await request(`history?${queryOf({ player })}`);
  $("missed-anki").href = `/api/history/anki?${queryOf({ player })}`;
  $("own-results").href = `#players?${queryOf({ name: player })}`;
  $("history").hidden = !categories.length || Boolean(currentRoom());
  const header = ["Category", "Tossups", "Won", "Negs", "Points", "Buzzed at", "Bonus parts"];
  const rows = categories.map((row) => [
    row.category || "None", row.tossups, row.won, row.negs, row.points, row.heard === null ? "–" : percent(row.heard),
    row.bonus_parts ? `${row.bonus_parts_won} of ${row.bonus_parts}` : "–",
  ]);
  fill("results", table(header, rows));
  $("missed-box").hidden = !count;
  $("missed-count").textContent = `Review missed tossups (${count > missed.length ? `the latest ${missed.length} of ` : ""}${count})`;
  fill("missed", missed.map(({ text, answer }) => el("blockquote", el("p", styled(text)), el("p", "ANSWER: ", styled(answer)))));
}

async function upload(file) {
  $("packet-note").textContent = `Reading ${file.name}. A match will wait for it.`;
  const isCurrent = () => $("packet").files[0] === file;
  const uploaded = await request("uploads/packet", file).catch((error) => {
    if (!isCurrent()) return null;
    $("packet").value = "";
    choosePacket();
    throw error;
  });
  if (!isCurrent()) return null;
  offer(uploaded.choices);
  $("count").value = Math.min(uploaded.choices.tossups, $("count").max);
  fill("packet-read", account(uploaded.read, { isSecret: true }));
  $("packet-note").textContent = uploaded.known === null ? "" : `The opponent knows ${uploaded.known} of its ${uploaded.choices.tossups} tossup answers.`;
  if (!uploaded.has_bonuses) $("packet-note").append(" The packet has no bonuses.");
  return uploaded;
}

function choosePacket() {
  const [file] = $("packet").files;
  $("packet-note").textContent = "";
  $("count").value = $("count").defaultValue;
  $("no-packet").hidden = !file;
  fill("packet-read");
  if (pool) offer(pool.choices);
  return (packet = file ? upload(file) : Promise.resolve(null));
}

on("setup", "submit", () => start(chosenQuestions));
on("open-room", "click", () => once(async () => enter(await newRoom("", { isOpen: true }))));
on("play-player", "change", showHistory);
on("replay-missed", "click", () => start(() => ({ packet: "missed" })));
on("packet", "change", choosePacket);
on("no-packet", "click", () => {
  $("packet").value = "";
  choosePacket();
});
whenChanged(showRoom);

async function showOpponent() {
  pool = await request("play");
  if (!$("packet").files.length) offer(pool.choices);
  const count = pool.answers?.toLocaleString();
  $("opponent-size").className = pool.small ? "note" : "quiet";
  $("known-answers").textContent = count ? `This opponent knows ${pool.small ? "only " : ""}${count} answers.` : `The opponent is ${pool.name}.`;
  $("known-answers").append(` In all, there are ${counted(pool.choices.tossups, "tossup")} to draw on.`);
}

async function load() {
  await showOpponent();
  const titled = (name) => (name === "full" ? "Full strength" : name[0].toUpperCase() + name.slice(1));
  fill("level", pool.levels.map((name) => new Option(titled(name), name)), new Option("None", "solo"));
  $("level").value = "club";
  const saved = sessionStorage.getItem("room");
  if (saved) enter(saved);
  else await offerOpenRooms();
  if ($("packet").files.length && !$("packet-note").textContent) choosePacket(); // a browser may restore it on a reload
  const canSetUp = await offerSetup(showOpponent, () => start(() => ({})));
  if (pool.small && !canSetUp) $("known-answers").append(" To set up a strong one, run “quizmind serve” without a model, and open it on that computer.");
}

load();
