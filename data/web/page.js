// Plays the pictures that Plyglass drew for this page. It knows no game, and has no words of its
// own: src/teach/web writes all of those. A user's text only ever becomes `textContent`.
"use strict";

/**
 * @typedef {{name: string, value: string, style?: string}} Row
 *
 * @typedef {object} Frame What is shown at one step. Pictures are given by their index.
 * @property {number} board
 * @property {number} [tree] Or the learning curve.
 * @property {number} [focus] The x in the tree to keep in view.
 * @property {number} [line] Of the pseudo-code.
 * @property {boolean} [endsLayer]
 * @property {Row[]} [options]
 * @property {Row[]} [variables]
 * @property {string} [headline]
 * @property {string} [sentence]
 * @property {string} [work]
 * @property {string} [aside]
 * @property {string} [audit]
 * @property {string} [place] Which position the board shows, if it is not the present.
 * @property {string} [notice]
 * @property {string} [node] The tree in words.
 * @property {string} [queue]
 *
 * @typedef {object} Tick
 * @property {string} name
 * @property {string} position The board in words.
 * @property {Frame[]} frames The last is the finished decision.
 * @property {Frame} [concealed]
 * @property {Frame} [beside]
 * @property {Quiz} [quiz]
 * @property {Object<string, {picture: number, label: string, help: ?string}>} [legend]
 * @property {string[]} [code]
 * @property {string[]} [notes]
 * @property {number} [treeWidth] The least at which it can be read.
 * @property {string} [treeTitle]
 * @property {string} [player]
 * @property {string} [failure]
 * @property {string} [sample]
 * @property {string} [log]
 *
 * @typedef {object} Replay
 * @property {number[]} ticks Their records.
 * @property {number} tick Where it opens, among those.
 * @property {number} [frame]
 * @property {boolean} offersPrediction
 * @property {boolean} isPredicting
 *
 * @typedef {object} Quiz It has `moves`, `number`, `choices` or none of them.
 * @property {{name: string, isRight: boolean}[]} [moves]
 * @property {number} [number]
 * @property {number} [choices] The right ones, a bit for each.
 * @property {number} [rounding] How far off a guess may be, and be right.
 * @property {number} [margin] The same, and be close.
 * @property {string} [prompt]
 * @property {string} [label] Of the field for a number.
 * @property {string} reveal The button's label.
 * @property {string} unanswered This and the next three are the verdicts.
 * @property {string} [right]
 * @property {string} [close]
 * @property {string} [wrong]
 *
 * @typedef {"unanswered" | "right" | "close" | "wrong"} Verdict
 *
 * @typedef {object} Album src/teach/web/album.h describes these lists.
 * @property {string[]} paints
 * @property {number[][]} outlines
 * @property {number[][]} runs
 * @property {number[][]} pictures
 * @property {unknown[]} records
 */

const PARTS_OF_A_PIXEL = 16, MOST_ENLARGEMENT = 1.6;
const TICK_MS = 250, STEP_MS = 450, LEAST_STEP_MS = 60, ANIMATION_MS = 40000;
const darkness = matchMedia("(prefers-color-scheme: dark)");

// The document.

/** @param {ParentNode} parent @param {string} selector */
function one(parent, selector) {
  return /** @type {HTMLElement} */ (parent.querySelector(selector));
}

/** @param {ParentNode} parent @param {string} selector */
function all(parent, selector) {
  return /** @type {HTMLElement[]} */ (Array.from(parent.querySelectorAll(selector)));
}

/** @param {ParentNode} parent */
function inputIn(parent) {
  return /** @type {HTMLInputElement} */ (parent.querySelector("input"));
}

/** @param {Element} parent @param {string} tag */
function add(parent, tag, text = "", className = "") {
  const element = parent.appendChild(document.createElement(tag));
  return Object.assign(element, { textContent: text, className });
}

/**
 * Hides the element if there is no text.
 * @param {HTMLElement} element
 */
function say(element, text = "") {
  if (element.textContent !== text) element.textContent = text;
  element.hidden = text === "";
}

/** @param {HTMLElement} list @param {Row[]} rows */
function showRows(list, rows = []) {
  list.replaceChildren();
  list.hidden = rows.length === 0;
  for (const { name, value, style } of rows) {
    const row = add(list, "div", "", style);
    add(row, "dt", name);
    add(row, "dd", value);
  }
}

/**
 * A disabled button would drop the focus.
 * @param {HTMLElement} button @param {boolean} isOn
 */
function enable(button, isOn) {
  button.setAttribute("aria-disabled", String(!isOn));
}

// Pictures.

/** @param {HTMLElement} script */
function unpack(script) {
  const bytes = Uint8Array.from(atob(script.textContent || ""), (letter) => letter.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")))
    .json();
}

/** @param {number[]} outline */
function pathOf(outline) {
  let path = "";
  for (let i = 0; i < outline.length; ) {
    const kind = outline[i++];
    path += "mlcz"[kind] + outline.slice(i, (i += [2, 2, 6, 0][kind])).join(" ");
  }
  return path;
}

/** @param {Album} album @param {number[]} run */
function markupOf(album, run) {
  let markup = "";
  for (let i = 0, x = 0, y = 0; i < run.length; i += 4) {
    const path = `M${(x += run[i + 2])} ${(y += run[i + 3])}${pathOf(album.outlines[run[i + 1]])}`;
    markup += album.paints[run[i]].replace("@", path);
  }
  return markup;
}

/**
 * Returns its width.
 * @param {Album} album @param {Element} svg @param {number} index
 */
function showPicture(album, svg, index) {
  const [width, height, ...runs] = album.pictures[index];
  const split = runs.indexOf(-1);
  const shown = split < 0 ? runs : darkness.matches ? runs.slice(split + 1) : runs.slice(0, split);
  svg.setAttribute("viewBox", `0 0 ${width * PARTS_OF_A_PIXEL} ${height * PARTS_OF_A_PIXEL}`);
  svg.innerHTML = shown.map((run) => markupOf(album, album.runs[run])).join("");
  return width;
}

// Questions.

/**
 * As people type them: "1,092", "1 092", "−33,3", "75%".
 * @param {string} text
 */
function readNumber(text) {
  const match = /^([-−]\s?)?(0|\d+(?:[,\s]\d{3}(?!\d))*)(?:[.,](\d+))?\s?%?$/.exec(text.trim());
  if (!match || /^0[,\s]/.test(match[2])) return NaN;
  return (match[1] ? -1 : 1) * Number(`${match[2].replace(/\D/g, "")}.${match[3] || 0}`);
}

/**
 * Null if it cannot be read.
 * @param {Quiz} quiz @param {string} text @returns {?Verdict}
 */
function judgeNumber({ number = NaN, rounding = 0, margin = 0 }, text) {
  const distance = Math.abs(readNumber(text) - number);
  if (text.trim() === "") return "unanswered";
  if (Number.isNaN(distance)) return null;
  return distance <= rounding ? "right" : distance <= margin ? "close" : "wrong";
}

/** @param {Quiz} quiz @param {HTMLElement} box @returns {Verdict} */
function judgeChoices(quiz, box) {
  const inputs = all(box.closest("section") || box, ".choice").map(inputIn);
  const picked = inputs.reduce((set, input, i) => set | (Number(input.checked) << i), 0);
  for (const input of inputs) input.disabled = true;
  return picked === 0 ? "unanswered" : picked === quiz.choices ? "right" : "wrong";
}

/**
 * There is no form, since a sandboxed frame refuses to submit one.
 * @param {HTMLElement} box @param {Quiz} quiz @param {() => void} onRevealed
 */
function ask(box, quiz, onRevealed) {
  box.replaceChildren();
  if (quiz.prompt) add(box, "p", quiz.prompt, "prompt");
  const guesses = add(box, "div", "", "guesses");
  /** @param {?Verdict} verdict */
  const reveal = (verdict) => {
    if (verdict === null) return inputIn(box).setAttribute("aria-invalid", "true");
    box.replaceChildren();
    const sentence = add(box, "p", quiz[verdict], `verdict ${verdict}`);
    sentence.tabIndex = -1;
    onRevealed();
    sentence.focus({ preventScroll: true });
  };
  for (const { name, isRight } of quiz.moves || [])
    add(guesses, "button", name).onclick = () => reveal(isRight ? "right" : "wrong");
  const judge = () =>
    quiz.label ? judgeNumber(quiz, inputIn(box).value) : judgeChoices(quiz, box);
  if (quiz.label) {
    const input = Object.assign(add(guesses, "input"), { placeholder: quiz.label, size: 10 });
    input.setAttribute("aria-label", quiz.label);
    input.onkeydown = (event) => void (event.key === "Enter" && reveal(judge()));
  }
  const style = quiz.moves ? "reveal" : "reveal suggested";
  add(guesses, "button", quiz.reveal, style).onclick = () => reveal(judge());
}

// A game.

class Stage {
  /** @param {Album} album @param {HTMLElement} place */
  constructor(album, place) {
    const template = /** @type {HTMLTemplateElement} */ (one(document, "template#replay"));
    place.replaceChildren(template.content.cloneNode(true));
    this.album = album;
    this.words = template.dataset;
    this.root = one(place, ".stage");
    this.replay = /** @type {Replay} */ (album.records[Number(place.dataset.record)]);
    this.ticks = this.replay.ticks.map((record) => /** @type {Tick} */ (album.records[record]));
    this.index = this.frame = this.timer = 0;
    this.isConcealed = false;
    /** The bar whose button is playing. @type {?HTMLElement} */
    this.playing = null;
    this.tickBar = this.part(".ticks");
    this.stepBar = this.part(".steps");
    this.playIcon = this.part(".play path").getAttribute("d") || "";
    this.predict = inputIn(this.part(".predict"));
    this.predict.checked = this.replay.isPredicting;
    this.arrange();
    this.listen();
    this.goTo(this.replay.tick, this.replay.frame);
  }

  get tick() {
    return this.ticks[this.index];
  }

  get lastFrame() {
    return this.isConcealed ? 0 : this.tick.frames.length - 1;
  }

  /** @param {string} selector */
  part(selector) {
    return one(this.root, selector);
  }

  /** What any tick needs has its place from the start, so that the page keeps still. */
  arrange() {
    const { pictures } = this.album, { board, tree } = this.ticks[this.replay.tick].frames[0];
    const [width] = pictures[board], treeWidth = tree === undefined ? width : pictures[tree][0];
    const hasSteps = this.ticks.some((tick) => tick.frames.length > 1);
    const hasPlaces = this.ticks.some((tick) => tick.frames.some((frame) => frame.place));
    this.root.style.setProperty("--widest", `${MOST_ENLARGEMENT * width}px`);
    this.root.style.setProperty("--pair", `minmax(17rem, ${width}fr) minmax(0, ${treeWidth}fr)`);
    this.root.classList.toggle("has-tree", this.ticks.some((tick) => tick.treeTitle));
    this.root.classList.toggle("has-beside", this.ticks.some((tick) => tick.beside));
    this.root.classList.toggle("has-places", hasPlaces);
    this.root.classList.toggle("is-still", !this.tick.player);
    this.tickBar.hidden = this.ticks.length < 2;
    this.stepBar.hidden = !hasSteps;
    this.part(".bars").hidden = this.tickBar.hidden && !hasSteps;
    this.root.classList.toggle("moves", !this.part(".bars").hidden);
    this.part(".predict").hidden = !this.replay.offersPrediction;
  }

  listen() {
    /** @type {[HTMLElement, (by: number) => void, (to: number) => void][]} */
    const bars = [
      [this.tickBar, (by) => this.goTo(this.index + by), (to) => this.goTo(to)],
      [this.stepBar, (by) => this.step(by), (to) => this.showFrame(to)],
    ];
    for (const [bar, move, seek] of bars) {
      one(bar, ".back").onclick = () => (this.pause(), move(-1));
      one(bar, ".forward").onclick = () => (this.pause(), move(1));
      one(bar, ".play").onclick = () => this.toggle(bar);
      inputIn(bar).oninput = () => (this.pause(), seek(inputIn(bar).valueAsNumber));
    }
    this.predict.onchange = () => (this.pause(), this.goTo(this.index));
    darkness.addEventListener("change", () => (this.showTick(), this.showFrame(this.frame)));
  }

  /** @param {number} index */
  goTo(index, frame = Infinity) {
    this.index = Math.max(0, Math.min(index, this.ticks.length - 1));
    const quiz = this.predict.checked ? this.tick.quiz : undefined;
    this.part(".quiz").replaceChildren();
    if (quiz) ask(this.part(".quiz"), quiz, () => this.conceal(false, Infinity));
    this.conceal(Boolean(quiz), frame);
  }

  /** @param {boolean} isConcealed @param {number} frame */
  conceal(isConcealed, frame) {
    this.isConcealed = isConcealed;
    this.root.classList.toggle("is-concealed", isConcealed);
    this.showTick();
    this.showFrame(frame);
  }

  /**
   * From the finished decision, forwards goes in at its first step.
   * @param {number} by
   */
  step(by, byLayers = false) {
    let frame = by > 0 && this.frame === this.lastFrame ? 0 : Math.max(this.frame + by, 0);
    while (byLayers && frame > 0 && frame < this.lastFrame && !this.tick.frames[frame].endsLayer)
      frame += by;
    this.showFrame(frame);
  }

  pause() {
    if (this.playing) this.markPlaying(this.playing, false);
    clearTimeout(this.timer);
  }

  /** @param {HTMLElement} bar @param {boolean} isPlaying */
  markPlaying(bar, isPlaying) {
    this.playing = isPlaying ? bar : null;
    one(bar, ".play").setAttribute("aria-pressed", String(isPlaying));
    one(bar, ".play path").setAttribute("d", (isPlaying && this.words.pause) || this.playIcon);
    this.part(".spoken").setAttribute("aria-live", isPlaying ? "off" : "polite");
  }

  /** @param {HTMLElement} bar */
  toggle(bar) {
    const wasPlaying = this.playing === bar, byTicks = bar === this.tickBar;
    const stepMs = Math.max(Math.min(STEP_MS, ANIMATION_MS / this.lastFrame), LEAST_STEP_MS);
    const advance = () => {
      if (byTicks) this.goTo((this.index + 1) % this.ticks.length);
      else this.step(1);
      const isOver = byTicks ? this.index === this.ticks.length - 1 : this.frame === this.lastFrame;
      if (isOver || this.isConcealed || !this.root.offsetParent) this.pause();
      else this.timer = setTimeout(advance, byTicks ? TICK_MS : stepMs);
    };
    this.pause();
    if (wasPlaying) return;
    this.markPlaying(bar, true);
    advance();
  }

  /**
   * Whether it took the key.
   * @param {KeyboardEvent} event
   */
  press({ key, shiftKey }) {
    const isInside = this.frame < this.lastFrame || this.tickBar.hidden;
    const by = key === "ArrowLeft" || key === "ArrowUp" ? -1 : 1;
    if (this.part(".bars").hidden) return false;
    if (key === " ") return this.toggle(isInside ? this.stepBar : this.tickBar), true;
    if (key === "ArrowUp" || key === "ArrowDown") this.step(by, shiftKey);
    else if (key.startsWith("Arrow") && this.tickBar.hidden) this.step(by, shiftKey);
    else if (key.startsWith("Arrow")) this.goTo(this.index + by);
    else if (key === "Home" || key === "End") this.goTo(key === "Home" ? 0 : Infinity);
    else if (key === "Escape") this.showFrame(Infinity);
    else return false;
    this.pause();
    return true;
  }

  /** @param {HTMLElement} bar @param {number} value @param {number} max @param {string} name */
  showBar(bar, value, max, name) {
    Object.assign(inputIn(bar), { max, value }).setAttribute("aria-valuetext", name);
    one(bar, ".count").textContent = name;
    enable(one(bar, ".back"), value > 0);
    enable(one(bar, ".play"), max > 0);
    enable(one(bar, ".forward"), bar === this.stepBar ? max > 0 : value < max);
  }

  showLegend() {
    const legend = this.part(".legend");
    legend.replaceChildren();
    for (const { picture, label, help } of Object.values(this.tick.legend || {})) {
      const item = Object.assign(add(legend, "li"), { title: help || "" });
      item.innerHTML = "<svg aria-hidden=true></svg>";
      showPicture(this.album, one(item, "svg"), picture);
      item.append(label);
    }
  }

  showTick() {
    const { tick } = this, { beside, code = [] } = tick;
    this.showBar(this.tickBar, this.index, this.ticks.length - 1, tick.name);
    this.showLegend();
    this.part(".board svg").setAttribute("aria-label", tick.position);
    say(this.part(".player"), tick.player && `${tick.name} · ${tick.player}`);
    say(this.part(".notes"), (tick.notes || []).join("\n"));
    say(this.part(".failure"), tick.failure);
    say(this.part(".sample"), tick.sample);
    say(this.part(".log"), tick.log);
    say(this.part(".tree figcaption"), tick.treeTitle);
    this.part(".output").hidden = !tick.log;
    this.part(".algorithm").hidden = code.length === 0 && !tick.sample &&
      !tick.frames.some((frame) => frame.queue || frame.variables?.length);
    this.part(".tree svg").style.minWidth = `${tick.treeWidth || 0}px`;
    this.part(".code").replaceChildren();
    for (const line of code) {
      const item = add(this.part(".code"), "li", line.trimStart());
      item.style.setProperty("--indent", String(Math.min(line.search(/\S|$/), 16)));
    }
    this.part(".beside").hidden = !beside;
    if (!beside) return;
    showPicture(this.album, this.part(".beside svg"), beside.board);
    say(this.part(".beside figcaption"), beside.place);
    say(this.part(".beside p"), [beside.headline, beside.work, beside.sentence]
      .filter(Boolean).join(" · "));
  }

  /** @param {Frame} frame */
  showTree({ tree, focus, node }) {
    const svg = this.part(".tree svg"), scroller = this.part(".tree .scroller");
    this.part(".tree").hidden = tree === undefined;
    if (tree === undefined) return;
    const width = showPicture(this.album, svg, tree);
    svg.setAttribute("aria-label", [this.tick.treeTitle, node].filter(Boolean).join("\n"));
    if (focus !== undefined)
      scroller.scrollLeft = (focus / width) * scroller.scrollWidth - scroller.clientWidth / 2;
  }

  showLine(line = -1) {
    const code = this.part(".code");
    all(code, "li").forEach((item, i) => {
      item.setAttribute("aria-current", i === line ? "step" : "false");
      if (i === line) code.scrollTop = item.offsetTop + (item.offsetHeight - code.clientHeight) / 2;
    });
  }

  /** @param {number} index */
  showFrame(index) {
    this.frame = Math.min(index, this.lastFrame);
    const frame = (this.isConcealed && this.tick.concealed) || this.tick.frames[this.frame];
    const name = this.frame < this.lastFrame ? frame.headline : this.words.decided;
    this.showBar(this.stepBar, this.frame, this.lastFrame, (!this.isConcealed && name) || "");
    showPicture(this.album, this.part(".board svg"), frame.board);
    for (const key of /** @type {const} */ (
      ["headline", "sentence", "work", "aside", "audit", "notice", "queue"]))
      say(this.part(`.${key}`), frame[key]);
    say(this.part(".place"), frame.place || (this.tick.beside && this.tick.player));
    say(this.part(".remark"), this.frame < this.lastFrame ? frame.sentence : "");
    showRows(this.part(".options"), frame.options);
    showRows(this.part(".variables"), frame.variables);
    this.showTree(frame);
    this.showLine(frame.line);
  }
}

// The page.

/** @type {Map<Element, Stage>} */
const stages = new Map();

/** A game is set up as it comes near the screen, so that a page of many opens quickly. */
async function startGames() {
  const [paints, outlines, runs, pictures, records] =
    await Promise.all(all(document, "script.pool").map(unpack));
  const album = { paints, outlines, runs, pictures, records };
  const observer = new IntersectionObserver((entries) => {
    for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
      observer.unobserve(target);
      stages.set(target, new Stage(album, /** @type {HTMLElement} */ (target)));
    }
  }, { rootMargin: "100%" });
  for (const place of all(document, ".replay")) observer.observe(place);
  one(document, "#unplayable").remove();
}

/**
 * Returns what Page Down and Page Up do.
 * @param {HTMLElement} nav
 */
function startLesson(nav) {
  const steps = all(document, ".step");
  const menu = /** @type {HTMLSelectElement} */ (one(nav, "select"));
  /** @param {number} index */
  const show = (index) => {
    const shown = (menu.selectedIndex = Math.max(0, Math.min(index, steps.length - 1)));
    steps.forEach((step, i) => (step.hidden = i !== shown));
    enable(one(nav, ".back"), shown > 0);
    enable(one(nav, ".forward"), shown < steps.length - 1);
    document.body.classList.toggle("is-under-way", shown > 0);
    scrollTo(0, 0);
    return steps[shown];
  };
  /** @param {number} by */
  const turn = (by) => one(show(menu.selectedIndex + by), "h2").focus({ preventScroll: true });
  for (const box of all(document, "[data-quiz]")) {
    const step = /** @type {HTMLElement} */ (box.closest(".step"));
    step.classList.add("is-asking");
    ask(box, JSON.parse(box.dataset.quiz || ""), () => step.classList.remove("is-asking"));
  }
  const followAddress = () => show((parseInt(location.hash.slice(1), 10) || 1) - 1);
  addEventListener("hashchange", followAddress);
  followAddress();
  menu.onchange = () => show(menu.selectedIndex);
  one(nav, ".back").onclick = () => turn(-1);
  one(nav, ".forward").onclick = () => turn(1);
  for (const button of all(document, ".continue")) button.onclick = () => turn(1);
  nav.hidden = false;
  return (/** @type {number} */ by) => {
    const reveal = one(steps[menu.selectedIndex], ".reveal");
    if (by > 0 && reveal) reveal.click();
    else turn(by);
  };
}

/**
 * The one that has the focus; or else the page's only game, if its board is in full view, so that
 * the keys still scroll a page that is much enlarged.
 * @param {Element} target
 */
function stageFor(target) {
  const shown = all(document, ".replay").filter((place) => place.offsetParent);
  const only = shown.length === 1 ? stages.get(shown[0]) : undefined;
  const box = only?.part(".board svg").getBoundingClientRect();
  const isInView = box && box.top >= 0 && box.bottom <= innerHeight;
  return stages.get(target.closest(".replay") || target) || (isInView ? only : undefined);
}

/** @param {Element} target @param {string} key */
function keepsKey(target, key) {
  if (target.matches("[type=range]")) return /Left|Right|Home|End|Page/.test(key);
  if (target.matches("button, summary, [type=checkbox]")) return key === " ";
  return target.matches("input, select, .scroller, .code, pre") && !key.startsWith("Page");
}

function start() {
  const nav = one(document, ".lesson nav"), turn = nav && startLesson(nav);
  if (one(document, ".replay")) startGames();
  addEventListener("keydown", (event) => {
    const target = /** @type {Element} */ (event.target);
    if (event.altKey || event.ctrlKey || event.metaKey || keepsKey(target, event.key)) return;
    if (turn && event.key.startsWith("Page")) turn(event.key === "PageUp" ? -1 : 1);
    else if (!stageFor(target)?.press(event)) return;
    event.preventDefault();
  });
}

start();
