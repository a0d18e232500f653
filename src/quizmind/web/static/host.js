// The host's side of a room. Playing alone is hosting a room that nobody else can join.

import { connect } from "./connection.js";
import { drawInvitation } from "./invitation.js";
import { drawReview } from "./review.js";
import { drawScoresheet } from "./scoresheet.js";
import { drawSeats, loadPlayers } from "./seats.js";
import { $, counted, on, request, showProblem } from "./shared.js";
import { addShortcut, drawStage, showLost } from "./stage.js";
import { speak } from "./voice.js";

const POINTS = ["correct", "power", "superpower", "neg", "bonus"];
const TIMES = ["buzz_seconds", "answer_seconds", "bonus_seconds"];

let key, connection, view, changed, reviewed, shownSettings, shownProblem;
let isOpen = false; // to guests

const send = (action, details) => connection?.send(action, details);
const overrule = ({ round, attempt, right }) => send("overrule", { round, attempt, right: !right });

// The handler is told whenever the room comes, goes, or starts or ends a match.
export const whenChanged = (handler) => { changed = handler; };
export const currentRoom = () => key && { key, isOpen, state: view?.room.state ?? "playing" };
export const pauseIfAlone = () => isOpen || send("pause", { is_paused: true });

export async function newRoom(player, { isOpen: wantsGuests }) {
  const made = await request("rooms", { is_open: wantsGuests, player, speed: Number($("speed").value) });
  return made.key;
}

export function enter(roomKey) {
  [key, view, isOpen] = [roomKey, null, false];
  sessionStorage.setItem("room", key);
  connection = connect(() => ({ key }), {
    welcome({ links, screen }) {
      isOpen = Boolean(links);
      if (!isOpen) return;
      drawInvitation(links);
      $("screen").href = screen;
      loadPlayers();
    },
    view: draw,
    problem(problem) {
      showProblem(problem);
      drawSettings(view.host.settings, true);
    },
    lost: showLost,
    gone(reason) {
      leave();
      showProblem(reason);
    },
  });
  changed();
}

function leave() {
  connection.close();
  speak(0, null, 0, {});
  key = connection = view = null;
  isOpen = false;
  sessionStorage.removeItem("room");
  for (const id of ["match", "people", "knocks-box", "rules", "review", "scoresheet"]) $(id).hidden = true;
  return changed();
}

async function closeRoom() {
  connection.close();
  await request(`rooms/${key}/close`, {}).finally(leave);
}

function draw(next) {
  const before = view?.room.state;
  view = next;
  const { room: { round, state, is_paused: isPaused }, host } = view;
  $("match").hidden = state === "lobby";
  $("people").hidden = !isOpen;
  $("rules").hidden = false;
  drawStage(view, send, overrule);
  drawScoresheet(view.room, { key }, overrule);
  if (isOpen) drawSeats(host, key, send);
  drawSettings(host.settings);
  $("moderating").hidden = !round;
  $("again").hidden = Boolean(round) || isOpen;
  $("next").disabled = !round?.is_done;
  $("pause").disabled = $("skip").disabled = !round || round.is_done;
  $("pause-label").textContent = isPaused ? "Resume" : "Pause";
  if (round && host.waiting.length) $("heading").append(` · ${counted(host.waiting.length, "person", "people")} waiting below`);
  if (host.problem && host.problem !== shownProblem) showProblem(host.problem);
  shownProblem = host.problem;
  speak(round?.number, host.phrase, host.settings.speed, { report: (spoken) => send("spoke", spoken), fail: silence });
  showReview(round);
  if (state === before) return;
  changed();
  if (round) {
    scrollTo(0, 0);
    if (!view.you.turn) $("paper").focus({ preventScroll: true });
    if (host.settings.voice !== Boolean($("voice").value)) configure();
  }
}

function showReview(round) {
  const wanted = round?.type === "tossup" && round.is_done ? `rooms/${key}/review?round=${round.number}` : "";
  if (wanted === reviewed) return;
  reviewed = wanted;
  $("review").hidden = true;
  if (wanted) request(wanted).then((review) => reviewed === wanted && drawReview(review), () => {});
}

function drawSettings(settings, isForced = false) {
  if (JSON.stringify(settings) === shownSettings && !isForced) return;
  shownSettings = JSON.stringify(settings);
  const values = { ...settings, ...settings.rules };
  for (const name of [...POINTS, ...TIMES, "speed"]) {
    if (isForced || $(name) !== document.activeElement) $(name).value = values[name] ?? "";
  }
  $("bounces").checked = settings.bounces;
  showSpeed();
}

function configure() {
  if (!$("settings").reportValidity()) return;
  const numbers = (names) => Object.fromEntries(names.map((name) => [name, $(name).value === "" ? null : Number($(name).value)]));
  const settings = { rules: numbers(POINTS), ...numbers([...TIMES, "speed"]), bounces: $("bounces").checked, voice: Boolean($("voice").value) };
  send("configure", { settings });
}

function silence() {
  $("voice").value = "";
  configure();
  showProblem("That voice couldn't speak. Pick it again, or another.");
}

function showSpeed() {
  $("speed-shown").value = `${$("speed").value} words a minute`;
  localStorage.setItem("speed", $("speed").value);
}

function overruleLast() {
  const { rulings, is_done: isDone } = view.room.round;
  const ruling = rulings.findLast((each) => each.name === view.you.name) ?? rulings.at(-1);
  if (isDone && ruling) overrule(ruling);
}

// The second click of two is for a question that wasn't there at the first.
const once = (action) => (event) => event.detail < 2 && send(action, { round: view.room.round?.number ?? 0 });

on("next", "click", once("next"));
on("skip", "click", once("skip"));
on("pause", "click", () => send("pause", { is_paused: !view.room.is_paused }));
on("quit", "click", () => (!isOpen || confirm("End this match for everybody?")) && send("end"));
on("again", "click", closeRoom);
on("close-room", "click", () => confirm("Close the room? Finished questions stay in the histories.") && closeRoom());
on("settings", "change", ({ target }) => {
  configure();
  if (target === $("voice")) target.blur();
});
on("settings", "submit", configure);
on("speed", "input", showSpeed);
for (const [letter, id] of Object.entries({ n: "next", p: "pause", s: "skip" })) addShortcut(letter, () => $(id).click());
addShortcut("o", overruleLast);
$("speed").value = localStorage.getItem("speed") ?? $("speed").value;
showSpeed();
