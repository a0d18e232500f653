// One player's results by subject, and over time.

import { plot } from "./plot.js";
import { counted, el, link, percent, table } from "./shared.js";
import { choosePlayer } from "./who.js";

export const HEADER = ["Heard", "Won", "Negs", "Per 20", "Buzzed at"];
export const cells = (row) => [row.tossups, row.won, row.negs, Math.round(row.points_per_20), row.heard === null ? "–" : percent(row.heard)];

function plots({ over_time: periods }, days) {
  const rates = periods.map((period) => period.points_per_20);
  const ticks = [];
  for (let tick = Math.min(0, ...rates.map((rate) => Math.floor(rate / 100) * 100)); tick < Math.max(200, ...rates) + 100; tick += 100) ticks.push(tick);
  const points = periods.map((period) => [period.day, period.points_per_20, counted(period.tossups, "tossup")]);
  const depths = periods.filter((period) => period.heard !== null).map((period) => [period.day, period.heard, `${period.won} won`]);
  return el("div.plots",
    plot("Points per 20 tossups", points, { days, ticks, shown: (value) => `${Math.round(value)}` }),
    plot("Share heard at a right buzz (lower is earlier)", depths, { days, ticks: [0, 0.5, 1], shown: percent }));
}

function overTime(player) {
  const days = [player.over_time[0].day, player.over_time.at(-1).day];
  const subjects = [["All subjects", player], ...player.categories.filter((row) => row.category).flatMap((row) => [
    [row.category, row], ...row.subcategories.map((part) => [`${row.category}: ${part.subcategory}`, part]),
  ])];
  const [select, drawn] = [el("select", subjects.map(([name]) => new Option(name))), el("div", plots(player, days))];
  select.onchange = () => drawn.replaceChildren(plots(subjects[select.selectedIndex][1], days));
  return [el("div.fields", el("label", "Over time in ", select)), drawn];
}

export function playerReport(player) {
  if (!player.tossups) return [el("h2", player.name), el("p", "No tossups yet. Pick this name on the Play page, or import a game.")];
  const studyLink = (category) => Object.assign(link(category, "study", { category }), { onclick: () => choosePlayer(player.name) });
  const rows = player.categories.flatMap((row) => [
    [row.category || "No category", ...cells(row), row.to_gain.toFixed(0)],
    ...row.subcategories.map((part) => [el("span.within", part.subcategory), ...cells(part), part.to_gain.toFixed(0)]),
  ]);
  return [
    el("h2", player.name),
    player.study.length > 0 && el("p.note", "Study would gain most in ", player.study.map((category, at) => [at ? ", " : "", studyLink(category)]), "."),
    overTime(player),
    table(["Subject", ...HEADER, "To gain"], rows),
    player.bonus_parts > 0 && el("p", `Bonus parts: their side got ${player.bonus_parts_won} of ${player.bonus_parts}, for ${player.bonus_points} points.`),
    el("p.quiet", "“Per 20” is points per 20 tossups heard. “To gain” is the points in such a game that winning all of a subject's tossups would add."),
  ];
}
