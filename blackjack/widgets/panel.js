// What a panel needs from the browser: its keys, its focus, one action for one click, and a notice
// once its kernel has gone. browser.py is the kernel's end, and sends every message back.

const NO_SHORTCUTS = "data-lm-suppress-shortcuts"; // JupyterLab leaves such an element's keys alone.
const GONE = ["restarting", "autorestarting", "terminating", "dead"];

/** In a form, Enter clicks the main button. Leaving a box only tells the kernel what is typed. */
function submit(box) {
  const button = box.closest(".bj-form")?.querySelector(".widget-button.mod-primary");
  if (!button) return;
  box.dispatchEvent(new Event("change", { bubbles: true }));
  button.click();
}

/** What is typed in a form reaches the kernel after a pause, so that closing the tab keeps it. */
function keepDrafts(panel, signal) {
  let timer;
  panel.addEventListener("input", ({ target }) => {
    if (!target.matches(".bj-form :is(input[type=text], textarea)")) return;
    clearTimeout(timer);
    timer = setTimeout(() => target.dispatchEvent(new Event("change", { bubbles: true })), 1000);
  }, { signal });
}

/** The arrows and letters belong to the control, not to the notebook. Escape hands them back. */
function keepKeys(panel, signal) {
  function route(event) {
    const { target, key } = event;
    if (!panel.contains(target)) return;
    const typing = target.matches("input[type=text], textarea");
    const saves = (event.ctrlKey || event.metaKey) && key.toLowerCase() === "s";
    const runs = event.shiftKey && key === "Enter" && !typing;
    target.toggleAttribute(NO_SHORTCUTS, !saves && !runs);
    if (saves && typing) {
      target.dispatchEvent(new Event("change", { bubbles: true })); // As on leaving the box.
      if (event.isTrusted) { // The box keeps its keys to itself, so pass this one on.
        event.preventDefault();
        event.stopPropagation();
        panel.dispatchEvent(new KeyboardEvent("keydown", event));
      }
    }
    if (key === "Enter" && typing && !event.repeat && !event.isComposing) submit(target);
    if (key === "Escape") panel.closest(".jp-Cell")?.focus();
    if (key === "Enter" && event.repeat && target.matches("button")) event.preventDefault();
  }
  window.addEventListener("keydown", route, { capture: true, signal });
}

/** A button that its own click has disabled passes the focus on, to the main one if it can. */
function passFocus(panel, button) {
  const usable = (one) => !one.disabled && one.offsetParent;
  const active = document.activeElement;
  if (usable(button) || !(active === button || active.contains(panel))) return;
  const buttons = [...panel.querySelectorAll(".widget-button")];
  const next = [...buttons.slice(buttons.indexOf(button)), ...buttons].filter(usable);
  (next.find((one) => one.matches(".mod-primary")) ?? next[0])?.focus({ preventScroll: true });
}

/** Clicks reach the kernel after the changes made before them, and never act on an unseen view. */
function orderClicks(panel, echo, signal) {
  let changes = null; // Resolves once the kernel has been sent every change so far.
  const listen = (type, hear, capture) => panel.addEventListener(type, hear, { capture, signal });
  const hold = (held) => {
    for (const button of panel.querySelectorAll(".bj-once")) button.ariaDisabled = held || null;
  };

  // A control holds a change back until the kernel has dealt with the one before it.
  function changed() {
    hold(false);
    const mine = (changes = echo().then(() => { if (changes === mine) changes = null; }));
  }
  listen("change", changed);

  listen("click", (event) => {
    const button = event.target.closest(".widget-button");
    if (!button) return;
    if (button.matches(".bj-once") && (event.detail > 1 || button.ariaDisabled)) {
      event.stopPropagation();
    } else if (changes) {
      event.stopPropagation();
      // Not click(), which would cancel a press of the space bar that is under way.
      const again = new MouseEvent("click", { bubbles: true });
      changes.then(() => button.disabled || button.dispatchEvent(again));
    }
  }, true);

  listen("click", async ({ target }) => {
    if (target.closest(".widget-toggle-button")) changed();
    const button = target.closest(".widget-button");
    if (!button) return;
    hold(button.matches(".bj-once"));
    await echo();
    hold(false);
    passFocus(panel, button);
  });

  // Leaving a box may show feedback, which moves the button from under the mouse in mid-click.
  listen("pointerdown", ({ target, pointerId }) => {
    target.closest(".bj-once")?.setPointerCapture(pointerId);
  });
}

/** Watch the kernel. Return `echo`, which resolves once it has dealt with all that went before. */
function watchKernel(panel, notice, model, signal) {
  const kernel = model.widget_manager?.kernel;
  const waiting = new Map();
  let stopped = false;

  function show() {
    const cut = kernel && kernel.connectionStatus !== "connected";
    const text = stopped ? model.get("stopped") : cut ? model.get("cut_off") : "";
    notice.textContent = text;
    panel.classList.toggle("bj-asleep", Boolean(text));
    for (const part of panel.children) part.inert = Boolean(text) && part !== notice;
  }
  function stop() {
    stopped = true;
    show();
  }
  function echo(tries = 2) {
    const id = Math.random();
    // A kernel that is done with the message and has not answered does not know this panel.
    // Ask twice, though: a busy server drops some of a kernel's messages.
    const unanswered = () => (tries > 1 ? echo(tries - 1) : stop());
    const status = ({ content }) =>
      content.execution_state === "idle" && waiting.has(id) && unanswered();
    return new Promise((resolve) => {
      waiting.set(id, resolve);
      model.send({ id }, { iopub: { status } });
    });
  }
  model.on("msg:custom", ({ id }) => {
    if (!waiting.has(id)) return;
    for (const [sent, resolve] of waiting) { // Earlier ones may have been lost with the link.
      waiting.delete(sent);
      resolve();
      if (sent === id) break;
    }
  });

  function follow(source, hear) {
    source?.connect(hear);
    signal.addEventListener("abort", () => source?.disconnect(hear));
  }
  follow(kernel?.disposed, stop);
  follow(kernel?.statusChanged, (_, status) => {
    if (GONE.includes(status)) stop();
    else if (status === "starting" && !stopped) echo(); // Restarted from another window.
  });
  follow(kernel?.connectionStatusChanged, (_, status) => {
    show();
    if (status === "connected" && !stopped) echo();
  });
  return echo;
}

function render({ model, el }) {
  const ending = new AbortController();
  const { signal } = ending;
  el.classList.add("bj-notice");
  el.role = "status";
  (function start() { // The element is put in its panel after it is made.
    const panel = el.closest(".bj-panel");
    if (signal.aborted) return;
    if (!panel) return setTimeout(start, 20);
    keepKeys(panel, signal);
    keepDrafts(panel, signal);
    orderClicks(panel, watchKernel(panel, el, model, signal), signal);
  })();
  return () => ending.abort();
}

export default { render };
