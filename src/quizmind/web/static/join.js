// A guest's page. Its address ends in "#code", or in "#code/token" for the screen that the host opens.

import { connect } from "./connection.js";
import { drawInvitation } from "./invitation.js";
import { drawScoresheet } from "./scoresheet.js";
import { $, on, showProblem } from "./shared.js";
import { drawStage, showLost } from "./stage.js";

const [linked, screenToken] = location.hash.slice(1).split("/");
const saved = JSON.parse(localStorage.getItem("seat")) ?? {};

function show(part) {
  for (const id of ["join", "waiting", "stage"]) $(id).hidden = id !== part;
  if (part !== "stage") $("scoresheet").hidden = $("invitation").hidden = true;
}

function wait(text) {
  $("waiting").textContent = text;
  show("waiting");
}

function join(seat) {
  const remember = () => screenToken || localStorage.setItem("seat", JSON.stringify(seat));
  let isInvited = false;
  wait("Reaching the room…");
  const { send } = connect(() => seat, {
    welcome({ token, links }) {
      seat.token = token ?? seat.token;
      remember();
      isInvited = Boolean(links);
      if (links) drawInvitation(links);
    },
    waiting: () => wait(`Waiting for the host to let you in, ${seat.name}.`),
    view(view) {
      show("stage");
      document.body.classList.toggle("big", !view.you?.plays);
      $("invitation").hidden = !isInvited || view.room.state !== "lobby";
      drawStage(view, send, null);
      drawScoresheet(view.room, { code: seat.code, token: seat.token }, null);
    },
    problem: showProblem,
    lost: () => ($("stage").hidden ? wait("The room can't be reached. Is it still open, and are you on its network?") : showLost()),
    gone(reason) {
      delete seat.token;
      remember();
      showProblem(reason);
      show(screenToken ? "" : "join");
    },
  });
}

function knock(plays, name) {
  if (!linked) history.replaceState(null, "", `#${$("code").value.trim()}`);
  join({ code: $("code").value.trim(), name, team: $("team").value, plays });
}

on("join", "submit", () => knock(true, $("name").value));
on("watch", "click", () => $("code").reportValidity() && knock(false, $("name").value || `Screen ${Math.ceil(99 * Math.random())}`));
addEventListener("hashchange", () => location.reload());

$("code").value = linked;
$("code-box").hidden = Boolean(linked);
$("name").value = saved.plays ? saved.name : "";
$("team").value = saved.team ?? "";
if (screenToken) join({ code: linked, token: screenToken });
else if (saved.token && saved.code === linked) join(saved);
else show("join");
