// Everything that reaches the page goes in as text nodes. Nothing is ever parsed as HTML.

export const $ = (id) => document.getElementById(id);
export const percent = (share) => `${Math.round(100 * share)}%`;

export function el(name, ...children) {
  const [tag, ...classes] = name.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  element.append(...children.flat(Infinity).filter((child) => child !== null && child !== false));
  return element;
}

export function fill(id, ...children) {
  $(id).replaceChildren(...el("div", ...children).childNodes);
}

const STYLES = [[1, "b"], [2, "i"], [4, "u"]];

export function styled(runs) {
  return runs.map(([text, style]) => STYLES.reduce((inner, [bit, tag]) => (style & bit ? el(tag, inner) : inner), text));
}

export async function request(path, body) {
  const isFile = body instanceof File;
  const options = body === undefined ? {} : {
    method: "POST",
    headers: { "Content-Type": isFile ? "application/octet-stream" : "application/json" },
    body: isFile ? body : JSON.stringify(body),
  };
  const address = `/api/${path}${isFile ? `?name=${encodeURIComponent(body.name)}` : ""}`;
  const reply = await fetch(address, options).catch(() => {
    const orLarge = isFile ? `, or ${body.name} is past the size limit` : "";
    throw new Error(`The server can't be reached${orLarge}. Is quizmind serve still running?`);
  });
  const content = await reply.json().catch(() => ({ detail: `The server failed (${reply.status}).` }));
  if (!reply.ok) throw Object.assign(new Error(content.detail), { status: reply.status });
  return content;
}

// The values that are set, as the query of a request or of a page's address.
export const queryOf = (values) => new URLSearchParams(Object.entries(values).filter(([, value]) => value)).toString();
export const counted = (count, one, many = `${one}s`) => `${count.toLocaleString()} ${count === 1 ? one : many}`;

export function link(text, page, values) {
  return Object.assign(el("a", text), { href: `#${page}?${queryOf(values)}` });
}

export const answerLink = (name, text = name) => link(text, "answer", { name });

export function lookUpLink({ page, search }) {
  return page ? answerLink(page, `Past clues and questions for ${page}`) : link(`It is a new answer. Search past questions for ${search}`, "search", { words: search });
}

export function button(text, onclick, kind = "button") {
  return Object.assign(el(kind, text), { type: "button", onclick });
}

// Its content is made when it is first opened, and again if that failed.
export function unfolding(summary, makeContent) {
  const content = el("div");
  const details = el("details", el("summary", summary), content);
  let isMade = false;
  details.ontoggle = async () => {
    if (!details.open || isMade) return;
    isMade = true;
    try {
      content.replaceChildren(el("div", await makeContent()));
    } catch (error) {
      isMade = false;
      content.replaceChildren(el("p.flag", error.message));
    }
  };
  return details;
}

export function table(header, rows) {
  return el("div.scroll", el("table", el("tr", header.map((name) => el("th", name))), rows.map((row) => el("tr", row.map((cell) => el("td", cell))))));
}

// For replies that may overtake each other: only the newest request's is given.
export function newestOnly() {
  let latest = 0;
  return async (path) => {
    const mine = ++latest;
    const reply = await request(path).catch((error) => (mine === latest ? Promise.reject(error) : null));
    return mine === latest ? reply : null;
  };
}

export function showProblem(message) {
  $("problem").textContent = message;
  $("problem").hidden = !message;
}

export function on(id, type, handler) {
  $(id).addEventListener(type, async (event) => {
    if (type === "submit") event.preventDefault();
    showProblem("");
    await handler(event);
  });
}

// A bar for each word: the model's confidence in its best guess, green where that guess is right.
export function confidenceChart(trace) {
  const buzz = trace.findIndex((step) => step[4]);
  const bars = trace.map(([word, guess, confidence, right], at) => {
    const bar = el(at === buzz ? "span.buzz" : right ? "span.right" : "span.wrong");
    bar.style.height = percent(confidence);
    bar.title = `${word} → ${guess}, ${percent(confidence)}`;
    return bar;
  });
  const chart = el("div.chart", bars);
  chart.role = "img";
  chart.ariaLabel = "The model's confidence after each word";
  return [chart, el("p.quiet", "Confidence after each word, up to 100%. Green where its guess is right; blue where it would buzz.")];
}

// Redraws only the children whose data has changed, so that a click or an edit elsewhere survives.
export function redraw(parent, items, draw) {
  items.forEach((item, at) => {
    const [old, data] = [parent.children[at], JSON.stringify(item)];
    if (old?.drawnFrom === data) return;
    const fresh = Object.assign(draw(item), { drawnFrom: data });
    if (old) old.replaceWith(fresh);
    else parent.append(fresh);
  });
  while (parent.children.length > items.length) parent.lastElementChild.remove();
}

export const signed = (points) => (points > 0 ? `+${points}` : `${points}`.replace("-", "−"));
