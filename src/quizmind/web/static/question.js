// A tossup or a bonus as far as it has been read, with its rulings.

import { $, button, el, redraw, signed, styled } from "./shared.js";

const tone = (ruling) => (ruling.right ? "right" : "wrong");
const word = (each) => (typeof each === "string" ? each : styled(each));
const text = (words) => words.map((each) => [word(each), " "]);
const answer = (runs) => el("p", "ANSWER: ", styled(runs));

// `overrule` is given only to the host.
export function drawQuestion(round, overrule) {
  const ruled = (ruling) => el("div.row", rulingText(ruling), overrule ? button("Overrule", () => overrule(ruling), "button.link") : null);
  const drawers = { tossup, ruled, answer, clue, note: (note) => el("p.quiet", note), outcome: (line) => el("p.outcome", line) };
  const [read, after] = !round.type ? [[["outcome", round.outcome]], []] : round.type === "tossup" ? tossupItems(round) : bonusItems(round);
  if (round.source) after.push(["note", round.source]);
  for (const [id, items] of [["question", read], ["rulings", after]]) redraw($(id), items, ([kind, data]) => drawers[kind](data));
}

function tossupItems(round) {
  const after = round.rulings.map((ruling) => ["ruled", ruling]);
  if (round.sits_out) after.unshift(["note", "The opponent learned this question and can't be made to forget it, so it sits out."]);
  if (round.answer) after.push(["answer", round.answer]);
  const { words, rulings, power, superpower } = round;
  return [[["tossup", { words, rulings, power, superpower }]], after];
}

function bonusItems({ leadin, clues, rulings, counts }) {
  const read = clues.flatMap(({ at, value, words, answer: line }) => [
    ...(words.length ? [["clue", { value, words }]] : []),
    ...rulings.filter((ruling) => ruling.at === at).map((ruling) => ["ruled", ruling]),
    ...(line ? [["answer", line]] : []),
  ]);
  const after = counts ? [] : [["note", "This bonus doesn't count, since its tossup was overruled."]];
  return [[["clue", { words: leadin }], ...read], after];
}

function tossup({ words, rulings, power, superpower }) {
  return el("p.question", words.map((each, at) => [
    word(each),
    at + 1 === power ? " (*) " : at + 1 === superpower ? " (+) " : " ",
    rulings.filter((ruling) => ruling.at === at + 1).map((ruling) => el(`span.buzzed.${tone(ruling)}`, ruling.name)),
  ]));
}

const clue = ({ value, words }) => el("p.question", value === undefined ? null : `[${value}] `, text(words));

export function rulingText(ruling) {
  const said = ruling.given ? `“${ruling.given}” is ${tone(ruling)}` : `no answer${ruling.right ? ", ruled right" : ""}`;
  return el(`span.${tone(ruling)}`, `${ruling.name}: ${said}`, ruling.is_overruled && ", says the host", ruling.points ? ` (${signed(ruling.points)})` : "");
}
