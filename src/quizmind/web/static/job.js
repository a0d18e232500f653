// Following work on the server. Its key is stored, so a reload or a new tab finds it again.

import { request } from "./shared.js";

const POLL = 500;

export class Followed {
  #timer;
  #turn = 0;

  // `show` gets each reply, and `fail` a message and whether the work is gone for good.
  constructor(kind, { query = () => "", show, fail }) {
    Object.assign(this, { kind, query, show, fail });
    this.key = localStorage.getItem(kind);
  }

  path(rest = "") {
    return `${this.kind}/${this.key}${rest}`;
  }

  follow(key = this.key) {
    this.pause();
    this.key = key;
    if (!key) return undefined;
    localStorage.setItem(this.kind, key);
    return this.#poll(this.#turn);
  }

  // Cancels the work, if it is still going on.
  forget() {
    this.pause();
    if (this.key) request(this.path("/cancel"), {}).catch(() => {});
    localStorage.removeItem(this.kind);
    this.key = null;
  }

  pause() {
    clearTimeout(this.#timer);
    this.#turn += 1;
  }

  async #poll(turn) {
    const reply = await request(this.path(this.query())).catch((error) => error);
    if (turn !== this.#turn) return;
    const isGone = reply instanceof Error && Boolean(reply.status);
    if (isGone) this.forget();
    if (reply instanceof Error) this.fail(isGone ? reply.message : "The server can't be reached. Trying again…", isGone);
    else this.show(reply);
    if (reply instanceof Error ? !isGone : reply.state === "running") this.#timer = setTimeout(() => this.#poll(turn), POLL);
  }
}

export const waitOf = ({ wait }) => (wait ? `, ${wait} left` : "");
