// What everybody in a room sees: the scores, the question, the clock, and the buzzer.

import { drawQuestion } from "./question.js";
import { $, el, redraw } from "./shared.js";

// Once a turn is taken away, keys do nothing until typing has stopped for so long, or until Enter or a tap on the box.
const QUIET = 1500;
const QUIET_IN_MID_ANSWER = 4000;
const AFTER_ENTER = 400;
const LOOKING_BACK = 4000; // how long the text stays where somebody has scrolled it

const withId = (id, element, properties) => Object.assign(element, { id }, properties);

$("stage").append(
  withId("scores", el("div")),
  el("div.card",
    withId("heading", el("p.quiet")),
    withId("paper", el("div", withId("question", el("div")), withId("rulings", el("div"), { role: "status" })), { tabIndex: -1 }),
    withId("answer-label", el("label"), { htmlFor: "answer", role: "status" }),
    withId("timer", el("progress"), { max: 1, ariaLabel: "Time left" }),
    withId("hands", el("div",
      withId("buzz", el("button.main", "Buzz ", el("kbd", "Space"))),
      withId("answering", el("form",
        withId("answer", el("input"), { autocomplete: "off", autocapitalize: "off", spellcheck: false, maxLength: 500, enterKeyHint: "send" }),
        el("button.main", "Send"),
        withId("pass", el("button", "Pass"), { type: "button" })), { hidden: true })))));

let view, send, deadline;
let turn = null; // the one that is ours to answer
let answered = null;
let isLost = false;
let wasPaused = false;
let buzzedAt = 0; // until the server says whose buzz it was
let deafUntil = 0;
let quiet = QUIET;
let scrolledAt = -Infinity;

const isDeaf = () => performance.now() < deafUntil;
const stayDeaf = (time = quiet) => { deafUntil = performance.now() + time; };

function deafen() {
  if (!isDeaf()) quiet = $("answer").value ? QUIET_IN_MID_ANSWER : QUIET;
  stayDeaf();
}

export function drawStage(next, sender, overrule) {
  [view, send] = [next, sender];
  const { room, you } = view;
  const { round } = room;
  redraw($("scores"), room.sides.map((side) => ({ ...side, is_own: you?.plays && side.name === you.side })), drawSide);
  $("heading").textContent = heading(room);
  $("stage").dataset.state = room.state;
  drawQuestion(round ?? { outcome: room.state === "over" ? outcome(room.sides) : "The host hasn't started yet." }, overrule);
  if (buzzedAt && (round?.answering || !you.can_buzz)) {
    buzzedAt = 0;
    if (!you.turn) deafen();
  }
  changeTurn(you?.turn ?? null);
  isLost = false;
  deadline = round?.countdown && { ...round.countdown, at: performance.now() + 1000 * round.countdown.left };
  drawHands();
  drawClock();
  follow();
}

// The newest word stays in view, and then the start of the answer line.
function follow() {
  if (performance.now() - scrolledAt < LOOKING_BACK) return;
  const paper = $("paper");
  const hasAnswer = view?.room.round?.answer;
  paper.scrollTop = hasAnswer ? $("rulings").offsetTop - paper.offsetTop : paper.scrollHeight;
}

export function showLost() {
  [isLost, deadline] = [true, null];
  $("buzz").disabled = true;
}

function changeTurn(next) {
  if (next === turn) return;
  if (turn !== null) {
    if (answered !== turn) deafen(); // the time ran out, or a teammate answered
    $("answer").value = "";
  }
  turn = next;
}

function drawHands() {
  const { room, you } = view;
  const isTyping = turn !== null || buzzedAt > 0;
  const wasTyping = !$("answering").hidden;
  $("hands").hidden = !you?.plays;
  $("buzz").disabled = !you?.can_buzz;
  $("buzz").hidden = isTyping;
  $("buzz").style.visibility = room.round?.type === "bonus" ? "hidden" : "";
  $("answering").hidden = !isTyping;
  if (isTyping !== wasTyping) {
    $("answer").value = "";
    $(isTyping && (buzzedAt || !room.is_paused) ? "answer" : "paper").focus({ preventScroll: true });
  }
  if (isTyping && wasPaused && !room.is_paused) $("answer").focus({ preventScroll: true });
  wasPaused = room.is_paused;
}

function drawSide({ name, score, is_team: isTeam, is_own: isOwn, players }) {
  const state = ({ is_here: isHere, is_out: isOut }) => (!isHere ? ".away" : isOut ? ".out" : "");
  return el(isOwn ? "div.side.own" : "div.side",
    el(`span${isTeam || !players.length ? "" : state(players[0])}`, name), " ", el("strong", `${score}`.replace("-", "−")),
    isTeam && el("small", players.map((player, at) => [at ? ", " : "", el(`span${state(player)}`, player.name)])));
}

function heading({ state, round, total, is_paused: isPaused }) {
  if (!round) return state === "over" ? "Final score" : "";
  const title = round.type === "tossup" ? `Tossup ${round.place} of ${total}` : `Bonus for ${round.side}`;
  return isPaused ? `${title} · paused` : title;
}

function outcome(sides) {
  const best = Math.max(...sides.map((side) => side.score));
  const winners = sides.filter((side) => side.score === best).map((side) => side.name);
  if (sides.length === 1) return `${winners[0]} scored ${best}.`;
  return winners.length === 1 ? `${winners[0]} wins.` : winners.length ? `A tie: ${winners.join(", ")}.` : "";
}

function status({ round, sides }, you) {
  if (isLost) return "The connection is lost, or the server has stopped. Trying again…";
  const { answering } = round ?? {};
  if (you?.turn) {
    const asked = answering.prompt ? `Prompt: ${answering.prompt}` : "Your answer";
    return isDeaf() && quiet > QUIET ? `${asked} (tap the box or press Enter first)` : asked;
  }
  if (!answering) {
    const isOut = sides.some((side) => side.players.some((player) => player.name === you?.name && player.is_out));
    return isOut ? "You are locked out of this tossup." : "";
  }
  if (answering.prompt) return `${answering.name} said “${answering.said}”, and is prompted`;
  return `${answering.name} ${round.type === "tossup" ? "buzzed" : "to answer"}`;
}

function drawClock() {
  const label = status(view.room, view.you);
  if ($("answer-label").textContent !== label) $("answer-label").textContent = label;
  $("answer").placeholder = isDeaf() ? "Too late" : "";
  $("timer").style.visibility = deadline ? "" : "hidden";
  if (buzzedAt && performance.now() - buzzedAt > 3000) {
    buzzedAt = 0;
    deafen();
    drawHands();
  }
  if (!deadline) return;
  const left = view.room.is_paused ? deadline.left : (deadline.at - performance.now()) / 1000;
  $("timer").value = left / deadline.of;
  if (left > 0 || turn === null || answered === turn) return;
  // What was typed in time counts. A silent teammate mustn't pass for the whole team.
  if ($("answer").value.trim() || view.room.round.type === "tossup") answer($("answer").value);
  deafen();
}

function answer(text) {
  if (turn === null || answered === turn) return;
  if (send("answer", { turn, text })) answered = turn;
}

// The box opens at once, since a phone shows its keyboard only in reply to a touch.
function buzz() {
  if (!view?.you?.can_buzz || buzzedAt) return;
  if (!send("buzz", { round: view.room.round.number, words: view.room.round.words.length })) return;
  buzzedAt = performance.now();
  deafUntil = 0;
  drawHands();
}

$("buzz").addEventListener("click", buzz);
$("buzz").addEventListener("pointerdown", (event) => {
  if (event.pointerType !== "mouse" || event.button) return;
  event.preventDefault(); // or the click would take the focus from the answer box
  buzz();
});
$("answering").addEventListener("submit", (event) => {
  event.preventDefault();
  if (isDeaf()) stayDeaf(AFTER_ENTER);
  else if ($("answer").value.trim()) answer($("answer").value);
});
// Pass is where Buzz was a moment ago, so the second tap of two mustn't press it.
$("pass").addEventListener("click", (event) => event.detail < 2 && answer(""));
$("answer").addEventListener("pointerdown", () => stayDeaf(0));
$("answer").addEventListener("keydown", (event) => event.key === "Escape" && $("paper").focus({ preventScroll: true }));
$("answer").addEventListener("input", () => {
  if (!isDeaf()) return;
  $("answer").value = "";
  stayDeaf();
});
for (const type of ["wheel", "touchmove"]) $("paper").addEventListener(type, () => { scrolledAt = performance.now(); }, { passive: true });
new ResizeObserver(follow).observe($("paper")); // as when a phone's keyboard opens
setInterval(() => view && drawClock(), 100);

const shortcuts = new Map([[" ", buzz]]);
export const addShortcut = (key, handler) => shortcuts.set(key, handler);

addEventListener("keydown", (event) => {
  const isInField = event.target.matches("input:not([type=range], [type=checkbox]), select, textarea");
  if (!$("stage").offsetParent || event.ctrlKey || event.metaKey || event.altKey || (isInField && event.target !== $("answer"))) return;
  if (isDeaf() && (event.key.length === 1 || event.key === "Enter" || event.key === "Backspace")) {
    event.preventDefault();
    return stayDeaf(event.key === "Enter" ? AFTER_ENTER : quiet);
  }
  const key = event.key.toLowerCase();
  const handler = shortcuts.get(key);
  if (!handler || isInField || !view?.room.round) return;
  event.preventDefault();
  if (!event.repeat && (turn === null || key === "p")) handler();
});
