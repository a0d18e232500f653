// Choosing a match, and the player's history.

import { account } from "./account.js";
import { begin, whenEnded } from "./match.js";
import { hideSetupForMatch, offerSetup } from "./opponent.js";
import { $, el, fill, on, percent, queryOf, request, styled, table } from "./shared.js";
import { currentPlayer } from "./who.js";

let pool;
let packet = "";

function offer({ categories, sets }) {
  for (const [id, names] of [["category", categories], ["set", sets]]) {
    fill(id, new Option("All", ""), names.map((name) => new Option(name, name)));
  }
}

async function start(choice) {
  const player = $("play-player").value;
  const { match, ...view } = await request("matches", { player, level: $("level").value, bonuses: $("with-bonuses").checked, ...choice });
  hideSetupForMatch(true);
  begin(match, view, false);
}

export async function showHistory() {
  const player = await currentPlayer();
  const { categories, missed, missed_count: count } = await request(`history?${queryOf({ player })}`);
  $("missed-anki").href = `/api/history/anki?${queryOf({ player })}`;
  $("own-results").href = `#players?${queryOf({ name: player })}`;
  $("history").hidden = !categories.length || $("setup").hidden;
  const header = ["Category", "Tossups", "Won", "Negs", "Points", "Buzzed at"];
  const rows = categories.map((row) => [
    row.category || "None", row.tossups, row.won, row.negs, row.points, row.heard === null ? "–" : percent(row.heard),
  ]);
  fill("results", table(header, rows));
  $("missed-box").hidden = !count;
  $("missed-count").textContent = `Review missed tossups (${count > missed.length ? `the latest ${missed.length} of ` : ""}${count})`;
  fill("missed", missed.map(({ text, answer }) => el("blockquote", el("p", styled(text)), el("p", "ANSWER: ", styled(answer)))));
}

on("setup", "submit", () => start({ packet, category: $("category").value, set: $("set").value }));
on("play-player", "change", showHistory);
on("replay-missed", "click", () => start({ packet: "missed" }));
on("packet", "change", async () => {
  const [file] = $("packet").files;
  packet = $("packet-note").textContent = "";
  fill("packet-read");
  offer(pool);
  if (!file) return;
  const uploaded = await request("uploads/packet", file).catch((error) => {
    $("packet").value = "";
    throw error;
  });
  packet = uploaded.packet;
  offer(uploaded);
  fill("packet-read", account(uploaded.read, { isSecret: true }));
  if (uploaded.known !== null) $("packet-note").textContent = `The opponent knows ${uploaded.known} of its ${uploaded.tossups} tossup answers.`;
});
whenEnded(() => {
  hideSetupForMatch(false);
  return showHistory();
});

async function showOpponent() {
  pool = await request("play");
  if (!packet) offer(pool);
  const count = pool.answers?.toLocaleString();
  $("opponent-size").className = pool.small ? "note" : "quiet";
  $("known-answers").textContent = count ? `This opponent knows ${pool.small ? "only " : ""}${count} answers.` : `The opponent is ${pool.name}.`;
}

async function load() {
  await showOpponent();
  const titled = (name) => (name === "full" ? "Full strength" : name[0].toUpperCase() + name.slice(1));
  fill("level", pool.levels.map((name) => new Option(titled(name), name)), new Option("None: play solo", "solo"));
  $("level").value = "club";
  const saved = sessionStorage.getItem("match");
  const view = saved && (await request(`matches/${saved}`).catch(() => null));
  if (view) {
    hideSetupForMatch(true);
    begin(saved, view, true);
  }
  const canSetUp = await offerSetup(showOpponent, () => start({}));
  if (pool.small && !canSetUp) $("known-answers").append(" To set up a strong one, run “quizmind serve” without a model, and open it on that computer.");
}

load();
