import "./exam.js";
import { showAnswer } from "./answer.js";
import { pauseIfAlone } from "./host.js";
import { showHistory } from "./play.js";
import { showPlayers } from "./players.js";
import { showSearch } from "./search.js";
import { $, showProblem } from "./shared.js";
import { showStudy } from "./study.js";
import { showWrite } from "./write.js";

// An address is "#page?name=value", so that links, reloads and the Back button all work.
const PAGES = { play: showHistory, study: showStudy, search: showSearch, answer: showAnswer, players: showPlayers, write: showWrite, exam() {} };

async function showPage() {
  const [, wanted, query] = location.hash.match(/^#?([^?]*)\??(.*)/);
  const current = Object.hasOwn(PAGES, wanted) ? wanted : "play";
  if ($(`${current}-page`).hidden || current === "answer") scrollTo(0, 0);
  for (const page in PAGES) $(`${page}-page`).hidden = page !== current;
  for (const link of document.querySelectorAll("nav a")) {
    link.ariaCurrent = link.hash === `#${current === "answer" ? "search" : current}` ? "page" : null;
  }
  if (current !== "play") pauseIfAlone();
  showProblem("");
  await PAGES[current](new URLSearchParams(query));
}

addEventListener("hashchange", showPage);
addEventListener("unhandledrejection", (event) => showProblem(event.reason.message));
showPage();
