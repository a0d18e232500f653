// The team side by side, naming players, and importing their games.

import { go } from "./filters.js";
import { cells, HEADER, playerReport } from "./player-report.js";
import { $, button, el, fill, link, newestOnly, on, percent, queryOf, request, table } from "./shared.js";
import { choosePlayer } from "./who.js";

const EVERYBODY = "*";

const [askTeam, askPlayer] = [newestOnly(), newestOnly()];
let shown, names;

function share(player, category) {
  const row = player.categories.find((each) => each.category === category);
  if (!row) return "–";
  return Object.assign(el(row.covers ? "b.right" : "span.quiet", percent(row.won / row.tossups)), { title: `${row.won} of ${row.tossups}` });
}

function teamReport({ players, uncovered }, team) {
  const named = (name) => link(name, "players", { team: team || EVERYBODY, name });
  const others = names.filter((name) => !players.some((player) => player.name === name));
  const categories = [...new Set(players.flatMap((player) => player.categories.map((row) => row.category)))].filter(Boolean).sort();
  return [
    players.length > 0 && table(["Player", ...HEADER], players.map((player) => [named(player.name), ...cells(player)])),
    categories.length > 0 && [
      el("h2", "Share of tossups won"),
      table(["Category", ...players.map((player) => player.name)], categories.map((category) => [category, ...players.map((player) => share(player, category))])),
      el("p.quiet", "Green where a player covers a category: they won a quarter of its tossups, and at least two."),
      el(uncovered.length ? "p.note" : "p", uncovered.length ? `Nobody covers ${uncovered.join(", ")}.` : "Somebody covers every category played so far."),
    ],
    players.length > 0 && !categories.length && el("p.note", "These tossups have no categories. A packet gives them in tags, such as <Science - Biology>."),
    others.length > 0 && el("details", el("summary", team ? "Other players" : "Yet to play"), others.map((name, at) => [at ? ", " : "", named(name)])),
  ];
}

// A coach's own team is in more of the games than any other.
function ownTeam(games) {
  const [first, second] = [...Map.groupBy(games.flatMap((game) => game.teams), (team) => team).values()].sort((a, b) => b.length - a.length);
  return second && first.length > second.length ? first[0] : "";
}

function gameRow({ number, name, day, teams }) {
  const remove = button("Remove", async () => {
    await request(`games/${number}/remove`, {});
    fill("imported", el("p", `Removed ${name}. Import it again to have it back.`));
    go({ name: "" });
  }, "button.link");
  return [name, day, teams.join(", "), remove];
}

export async function showPlayers(address) {
  const [{ players, teams }, { games }] = await Promise.all([request("players"), request("games")]);
  const [wanted, name] = [address.get("team") ?? ownTeam(games), address.get("name")];
  const team = teams.includes(wanted) ? wanted : "";
  names = players;
  fill("games-listed", games.length > 0 && table(["Game", "Day", "Teams", ""], games.toReversed().map(gameRow)));
  $("team-box").hidden = !teams.length;
  fill("team", new Option("Everybody", EVERYBODY), teams.map((each) => new Option(each, each)));
  $("team").value = team || EVERYBODY;
  const report = await askTeam(`results?${queryOf({ team })}`);
  if (!report) return;
  fill("team-report", teamReport(report, team));
  shown = players.includes(name) ? name : players.length === 1 && players[0];
  const own = shown && (await askPlayer(`results?${queryOf({ player: shown })}`));
  $("player-box").hidden = !own;
  if (!own) return;
  fill("player-report", playerReport(own.players[0]));
  if (name) $("player-box").scrollIntoView();
}

function encoded(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve({ name: file.name, saved: file.lastModified / 1000, content: reader.result.replace(/^data:(.*,)?/, "") });
    reader.onerror = () => reject(new Error(`${file.name} can't be read. Choose it again.`));
    reader.readAsDataURL(file);
  });
}

// Renaming to another player's name joins the two for good, so it has to be confirmed.
function joinsWith() {
  const typed = $("other-name").value.trim().replace(/\s+/g, " ");
  return names.find((name) => name !== shown && !name.localeCompare(typed, "en", { sensitivity: "base" }));
}

function offerMerging() {
  const other = joinsWith();
  $("rename").textContent = other ? `Merge into ${other}` : "Rename";
  $("merge-box").hidden = !other;
  Object.assign($("merge"), { required: Boolean(other), checked: false });
}

on("team", "change", () => go({ team: $("team").value, name: "" }));
on("add-player", "submit", async () => {
  const { name } = await request("players", { name: $("new-name").value });
  $("add-player").reset();
  choosePlayer(name);
  go({ name });
});
on("other-name", "input", offerMerging);
on("rename-player", "submit", async () => {
  const { name } = await request("players", { name: $("other-name").value, was: shown });
  $("rename-player").reset();
  offerMerging();
  if (localStorage.getItem("player") === shown) choosePlayer(name);
  go({ name });
});
on("import", "submit", async () => {
  fill("imported");
  const files = await Promise.all([...$("games").files].map(encoded));
  const { summary, warnings } = await request("uploads/games", { files, team: $("import-team").value.trim(), day: $("import-day").value || null });
  fill("imported", el("p", summary), warnings.map((warning) => el("p.flag", warning)));
  $("games").value = "";
  go({ name: "" });
});
