// Drawing a match.

import { $, confidenceChart, el, fill, lookUpLink, percent, styled } from "./shared.js";

const NAMES = { you: "You", opponent: "Opponent" };
const signed = (points) => (points > 0 ? `+${points}` : `${points}`.replace("-", "−"));
const tone = (attempt) => (attempt.right ? "right" : "wrong");

export function draw(view, { paused, canBuzz, overrule }) {
  const own = view.attempts.findLast((attempt) => attempt.side === "you");
  const isTossup = view.type === "tossup";
  $("your-score").textContent = view.scores.you;
  $("their-score").textContent = view.scores.opponent;
  $("their-side").hidden = view.solo;
  const title = isTossup ? `Tossup ${view.number} of ${view.total}` : `${view.side === "you" ? "Your" : "Opponent's"} bonus`;
  $("heading").textContent = view.over ? "Final score" : [title, view.category, paused && "paused"].filter(Boolean).join(" · ");
  $("sits-out").hidden = !view.sits_out || view.over;
  fill("question", view.over ? outcome(view) : isTossup ? tossup(view) : bonus(view, overrule));
  fill("rulings", isTossup && !view.over && [
    view.attempts.map((attempt) => ruling(attempt, view.points[attempt.side])),
    view.answer ? el("p", "ANSWER: ", styled(view.answer)) : null,
  ]);
  $("answering").hidden = !view.answering || view.over;
  $("answer-label").textContent = view.prompts.length ? `Prompt: ${view.prompts.at(-1)}` : "Your answer";
  $("buzz").disabled = !canBuzz;
  $("buzz").hidden = !isTossup || view.done || view.over;
  $("next").hidden = !view.done || view.over;
  $("pause").hidden = $("skip").hidden = view.done || view.over;
  $("pause-label").textContent = paused ? "Resume" : "Pause";
  $("overrule").hidden = !own || !view.done || view.over;
  $("overrule-label").textContent = own?.right ? "I was wrong" : "I was right";
  $("quit").textContent = view.over ? "New match" : "End match";
}

function outcome({ solo, scores }) {
  if (solo) return `You scored ${scores.you}.`;
  return scores.you === scores.opponent ? "A tie." : scores.you > scores.opponent ? "You win." : "The opponent wins.";
}

function tossup({ words, attempts, power, superpower }) {
  return words.map((runs, at) => [
    ...styled(runs),
    at + 1 === power ? " (*) " : at + 1 === superpower ? " (+) " : " ",
    ...attempts.filter((attempt) => attempt.word === at + 1).map((attempt) => el(`span.buzzed.${tone(attempt)}`, NAMES[attempt.side])),
  ]);
}

function ruling(attempt, points) {
  const said = attempt.given ? `“${attempt.given}” is ${tone(attempt)}` : `no answer${attempt.right ? ", ruled right" : ""}`;
  return el(`p.${tone(attempt)}`, `${NAMES[attempt.side]}: ${said}`, points ? ` (${signed(points)})` : "");
}

function bonus({ leadin, parts, values, attempts, side }, overrule) {
  return [el("p", styled(leadin)), parts.map((part, at) => {
    const attempt = attempts[at];
    const button = side === "you" && el("button", "Overrule");
    if (button) button.onclick = () => overrule(at);
    return [
      el("p", `[${values[at]}] `, styled(part.text)),
      attempt ? el("blockquote", el("p", "ANSWER: ", styled(part.answer)), el("div.row", ruling(attempt, attempt.right ? values[at] : 0), button)) : null,
    ];
  })];
}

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
