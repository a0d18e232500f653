// What the checks found in one question.

import { confidenceChart, el, lookUpLink } from "./shared.js";

function words({ trace, buzz_word: buzz, power_word: power, giveaway_words: telling }) {
  const marked = new Set(telling.flatMap((phrase) => phrase.toLowerCase().split(" ")));
  return trace.map(([word, , , right], at) => {
    const isTelling = word.toLowerCase().split(/[^\p{L}\p{N}]+/u).some((part) => marked.has(part));
    return [
      el(right ? "span.known" : "span", isTelling ? el("mark", word) : word, " "),
      at + 1 === buzz && el(`span.buzzed.${right ? "right" : "wrong"}`, "buzz"),
      at + 1 === power && el("span.power", "(*)"),
    ];
  });
}

function reading(tossup) {
  return [
    el("p.question", words(tossup)),
    el("p.quiet", "Underlined where the model's guess is right.", tossup.giveaway_words.length > 0 && " The marked words gave the answer away."),
    el("p", tossup.overview.join(" ")),
    confidenceChart(tossup.trace),
    el("ol.clues", tossup.clues.map((clue) => el("li", clue.text, clue.notes.map((note) => el("p.quiet", note))))),
    tossup.look_up && el("p", lookUpLink(tossup.look_up)),
  ];
}

export function passage({ place, clues, line }) {
  return el("p", el("b", `${place}. `), clues.map(([text, isMeant]) => [isMeant ? el("mark", text) : text, " "]), el("br"), `ANSWER: ${line}`);
}

export function questionCheck({ flags, coverage, tossup, parts = [] }) {
  return [flags.map((flag) => el("p.flag", flag)), el("p.quiet", coverage.join(" ")), tossup ? reading(tossup) : parts.map(passage)];
}
