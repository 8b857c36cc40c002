import { button, capitalised, element } from "./dom.js";

const SLOW = "Working… A model’s first use loads it, which can take a minute, or longer if it must be downloaded.";

/** Requests of one kind. A newer one supersedes an older, whose reply is dropped. */
export class Channel {
  #latest = 0;

  /** `status` shows waiting and faults. `result` is dimmed until the reply comes. */
  constructor(status, result) {
    this.status = status;
    this.result = result;
  }

  cancel() {
    this.#latest += 1;
    this.result?.classList.remove("waiting");
    this.say("");
  }

  /** An error or a warning goes as soon as the text that it is about is edited. */
  clearOnInput(field) {
    field.addEventListener("input", () => this.status.matches(".error, .warning") && this.say(""));
  }

  /** A command stands between backticks. `kind` is "error" or "warning". */
  say(message, kind = "") {
    const parts = capitalised(message).split(/`(cmtrees [^`]*)`/);
    this.status.replaceChildren(...parts.map((part, place) => (place % 2 ? element("code", {}, part) : part)).filter(Boolean));
    this.status.className = `status ${kind}`;
  }

  /** Hand the reply to `show`. After a fault, which is displayed here, hand it to `failed`. */
  async ask(action, fields, show, failed) {
    this.cancel();
    const mine = this.#latest;
    this.result?.classList.add("waiting");
    const timers = [[400, "Working…"], [3000, SLOW]].map(([delay, message]) =>
      setTimeout(() => mine === this.#latest && this.say(message), delay));
    const reply = await send(action, fields);
    timers.forEach(clearTimeout);
    if (mine !== this.#latest) return;
    this.result?.classList.remove("waiting");
    this.say(reply.error ?? "", "error" in reply ? "error" : "");
    if (reply.isLost) this.status.append(button("Try again", () => this.ask(action, fields, show, failed)));
    if ("error" in reply) failed?.(reply);
    else show(reply);
  }
}

async function send(action, fields) {
  const post = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(fields) };
  const query = new URLSearchParams({ language: fields?.language ?? "", format: fields?.format ?? "" });
  try {
    return await (await fetch(`api/${action}?${query}`, fields && post)).json();
  } catch {
    return { error: "the server does not answer. If it has stopped, start it again with the same command.", isLost: true };
  }
}
