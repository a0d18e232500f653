// What the model made of a finished tossup.

import { $, confidenceChart, el, fill, lookUpLink, percent } from "./shared.js";

export function drawReview({ trace, known, knows_answer: knowsAnswer, look_up: lookUp, cards }) {
  const stretches = [];
  trace.forEach(([, guess, confidence, right], at) => {
    if (stretches.at(-1)?.guess !== guess) stretches.push({ guess, right, from: at + 1, best: 0 });
    stretches.at(-1).best = Math.max(confidence, stretches.at(-1).best);
  });
  const serious = stretches.filter((stretch) => stretch.best >= 0.15 || stretch === stretches.at(-1));
  fill("review",
    cards.length > 0 && el("h2", "Earlier clues worth learning"),
    cards.map((card) => el("blockquote", el("p", card.clue), el("p.quiet", card.record))),
    lookUp && el("p.note", lookUpLink(lookUp)),
    el("h2", "How the model heard it, at full strength"),
    confidenceChart(trace),
    el("p", serious.map((s, at) => [at ? " → " : "", el(s.right ? "b.right" : "span", s.guess), el("span.quiet", ` from word ${s.from}, up to ${percent(s.best)}`)])),
    knowsAnswer !== null && el("h3", known.length ? "Clues that it knew" : knowsAnswer ? "It had seen none of these clues" : "It doesn't know this answer"),
    known.map(({ clue, past, source }) => el("blockquote", el("p", clue), el("p.quiet", `Seen as: ${past}`, source ? ` (${source})` : ""))));
  $("review").hidden = false;
}
