// Reading aloud on the host's screen. The server hands over a phrase at a time, and the text follows the voice.

import { $, fill } from "./shared.js";

const USUAL_SPEED = 180; // words a minute, at a voice's own rate

let speaking = "";
let utterance; // held, since Chrome drops the events of one that it has collected

// The others send what they say to a server.
const localVoices = () => (window.speechSynthesis?.getVoices() ?? []).filter((voice) => voice.localService && /^en/i.test(voice.lang));

function listVoices() {
  const [voices, chosen] = [localVoices(), $("voice").value];
  fill("voice", new Option(voices.length ? "No" : "No: this browser has no local English voice", ""), voices.map((voice) => new Option(voice.name, voice.voiceURI)));
  $("voice").value = voices.some((voice) => voice.voiceURI === chosen) ? chosen : "";
}

export function speak(round, phrase, speed, { report, fail }) {
  const voice = localVoices().find((each) => each.voiceURI === $("voice").value);
  const wanted = phrase && voice ? `${round} ${phrase.start}` : "";
  if (wanted === speaking) return;
  if (utterance) {
    Object.assign(utterance, { onboundary: null, onend: null, onerror: null });
    speechSynthesis.cancel();
  }
  [speaking, utterance] = [wanted, null];
  if (!wanted) return;
  const text = phrase.words.join(" ").replace(/[<>]/g, " "); // some voices take markup
  const spoke = (words) => report({ round, phrase: phrase.start, words });
  utterance = Object.assign(new SpeechSynthesisUtterance(text), {
    voice,
    lang: voice.lang,
    rate: Math.min(Math.max(speed / USUAL_SPEED, 0.5), 2),
    onboundary: ({ charIndex }) => spoke(phrase.words.join(" ").slice(0, charIndex).split(" ").length),
    onend: () => spoke(phrase.words.length + 1),
    onerror: fail,
  });
  speechSynthesis.speak(utterance);
}

window.speechSynthesis?.addEventListener("voiceschanged", listVoices);
listVoices();
