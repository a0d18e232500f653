// A small line chart over time.

import { el } from "./shared.js";

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [320, 130, 38, 12, 8, 22];

function shape(name, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  element.append(...children);
  return element;
}

// Points are [day, value, note]. `days` is the first and the last, which a player's charts share.
export function plot(title, points, { days, ticks, shown }) {
  const [first, last] = days.map(Date.parse);
  const x = (day) => LEFT + (WIDTH - LEFT - RIGHT) * (last > first ? (Date.parse(day) - first) / (last - first) : 0.5);
  const y = (value) => HEIGHT - BOTTOM - (HEIGHT - TOP - BOTTOM) * (value - ticks[0]) / (ticks.at(-1) - ticks[0]);
  const anchors = last > first ? ["start", "end"] : ["middle"];
  const label = `${title}: ${points.map(([day, value]) => `${shown(value)} on ${day}`).join(", ") || "none yet"}`;
  const chart = shape("svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label },
    ...ticks.flatMap((tick) => [
      shape("line", { x1: LEFT, x2: WIDTH - RIGHT, y1: y(tick), y2: y(tick) }),
      shape("text", { x: LEFT - 6, y: y(tick) + 4, "text-anchor": "end" }, shown(tick)),
    ]),
    ...anchors.map((anchor, at) => shape("text", { x: x(days[at]), y: HEIGHT - 4, "text-anchor": anchor }, days[at])),
    shape("polyline", { points: points.map(([day, value]) => `${x(day)},${y(value)}`).join(" ") }),
    ...points.map(([day, value, note]) => shape("circle", { cx: x(day), cy: y(value), r: 3.5 }, shape("title", {}, `${day}: ${shown(value)}, ${note}`))));
  return el("figure.plot", el("figcaption.quiet", title), chart);
}
