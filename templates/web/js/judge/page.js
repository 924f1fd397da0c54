// The Judge screen. The log lives in the browser: nothing here writes a file of the folder.

import { checkSize, faultsOf, get, isOffline, latest, send, upload } from "../api.js";
import { fill, h } from "../dom.js";
import { keep, recall } from "../keep.js";
import { button, iconButton, select, tabs } from "../parts/controls.js";
import { editor } from "../parts/editor.js";
import { acceptDrops, acceptPastes, baseName, chooseFile, download } from "../parts/files.js";
import { findings } from "../parts/findings.js";
import { mark } from "../route.js";
import { drawBattle } from "./battle.js";
import { complete } from "./complete.js";
import { housePanel, withRule } from "./house.js";
import { write } from "./position.js";
import { drawSetup, emptyPosition } from "./setup.js";
import { stepper } from "./stepper.js";
import { drawTable } from "./table.js";
import { faultsIn, headline, nextLines, reasons, story } from "./verdict.js";

/**
 * `position` is kept while the log still holds the lines that it wrote.
 * @typedef {{ text: string, file?: string, isEdited?: boolean, position?: import("./position.js").Position }} Log
 */

const RETRY_MS = 2000;
const EXAMPLE = "player Ann start Foundry Hall\nplayer Bo start Sky Harbour\n\nturn Ann\n  pass";

/** @param {string} file @returns {Promise<Log>} */
const openLog = (file) => get("log", { file });

/** @type {Page} */
export async function judgePage(about, params, left) {
  const [key, earlierKey] = [`log:${about.folder}`, `earlier-log:${about.folder}`];
  const { logs } = /** @type {{ logs: { file: string, built_in: boolean }[] }} */ (
    await get("logs", {}, left)
  );
  /** @type {Log} */
  let log = recall(key, "sessionStorage") ?? recall(key) ?? { text: "" };
  const wanted = params.get("log") ?? (log.isEdited ? undefined : log.file);
  const opened =
    wanted && !(wanted === log.file && log.isEdited)
      ? await openLog(wanted).catch((cause) => (params.has("log") ? Promise.reject(cause) : null))
      : null;
  left.throwIfAborted();
  /** The last ruling on a log that could be read. @type {Ruling | null} */
  let sound = null;
  /** @type {Game} */
  let game = "rout";
  /** Whether the log was just opened, and so should show its first fault. */
  let isNew = true;
  let [set, line, isSettingUp, said] = [about.set, Number(params.get("line")) || null, false, ""];

  const [verdict, why, board, papers] = [
    h("p", { class: "verdict", role: "status" }),
    h("div", { class: "reasons stack" }),
    h("div", { class: "board stack" }),
    h("div"),
  ];
  const [events, options, house] = [
    h("div", { class: "stack", "aria-live": "polite" }),
    h("div"),
    h("div", { class: "house stack" }),
  ];
  const pages = [
    { id: "events", name: "What happened", panel: events },
    { id: "options", name: "Legal next lines", panel: options },
    { id: "house", name: "House rules", panel: house },
  ];
  const views = tabs("About this point of the log", pages);
  const details = h(
    "div",
    { class: "details" },
    views.bar,
    pages.map(({ panel }) => panel),
  );
  const steps = stepper((to) => show(to), left);
  const source = editor({
    label: "The log",
    placeholder: `Type, paste or drop a log of either game.\n\n${EXAMPLE}`,
    moved: (to) => to !== line && show(to),
    changed: (text) =>
      edit(text, text.slice(source.input.selectionStart).trim() ? source.caretLine() : null, 120),
  });

  const judge = latest(
    async (signal) => {
      mark({ log: log.file, line });
      checkSize("the log", new Blob([JSON.stringify(log.text)]).size, about);
      draw(
        log.text.trim()
          ? await send("log/judge", { text: log.text, file: log.file, line }, { signal })
          : null,
      );
    },
    (faults) => {
      said = "";
      verdict.className = "verdict";
      fill(verdict, h("b", {}, "Not judged"));
      fill(why, findings(faults));
      if (isOffline()) setTimeout(() => !said && judge(), RETRY_MS);
    },
    left,
  );

  function store() {
    keep(key, log);
    keep(key, log, "sessionStorage");
    earlier.hidden = !recall(earlierKey);
    chooser.value = log.file ?? "";
    fill(
      edited,
      log.file &&
        log.isEdited && [
          h("span", {}, "Edited here; the file is unchanged. "),
          button("Read it again", () => read(log.file ?? ""), { class: "chip" }),
        ],
    );
  }

  /** @param {number | null} to */
  function show(to) {
    line = to;
    source.reveal(to ?? 0);
    if (to === null) source.input.scrollTop = source.input.scrollHeight;
    judge();
  }

  /** @param {string} text @param {number | null} at */
  function edit(text, at, delay = 0) {
    const position = log.position && text.includes(write(log.position)) ? log.position : undefined;
    log = { file: text.trim() ? log.file : undefined, text, isEdited: true, position };
    isSettingUp &&= Boolean(position);
    line = at;
    source.write(text);
    source.reveal(at ?? 0);
    store();
    judge(delay);
  }

  /** Takes up another log. One that was typed is set aside, not lost. @param {Log} next */
  function replace(next, at = /** @type {number | null} */ (null)) {
    if (next !== log && log.isEdited && log.text.trim()) keep(earlierKey, log);
    [log, sound, isSettingUp, line, isNew] = [next, null, false, at, true];
    source.write(log.text);
    source.input.scrollTop = 0;
    store();
    judge();
  }

  const refuse = (/** @type {unknown} */ cause) =>
    fill(why, h("div", { role: "alert" }, findings(faultsOf(cause))));
  const read = (/** @type {string} */ file) => openLog(file).then(replace, refuse);
  const take = (/** @type {File} */ file) =>
    upload("log/import", file, about).then(
      (it) => replace({ .../** @type {Log} */ (it), isEdited: true }),
      refuse,
    );

  function setUp() {
    if (!log.position) {
      const position = emptyPosition();
      replace({ text: `rout 1\n${write(position)}\n`, position, isEdited: true });
    }
    isSettingUp = true;
    drawBoard();
    board.scrollIntoView({ block: "nearest" });
  }

  /** @param {import("./position.js").Position} position */
  function drawPosition(position) {
    let written = write(position);
    const changed = () => {
      const [before, after] = [written, (written = write(position))];
      edit(
        log.text.replace(before, () => after),
        null,
      );
      drawBoard();
    };
    const done = () => {
      isSettingUp = false;
      judge();
      source.reveal(source.lineCount(), true);
    };
    fill(board, drawSetup(position, set, changed, done));
  }

  /** @param {string} text */
  function addLine(text) {
    const lines = log.text.trimEnd().split("\n");
    const at = Math.min(line ?? lines.length, lines.length);
    edit(`${lines.toSpliced(at, 0, /^(turn|play) /.test(text) ? text : `  ${text}`).join("\n")}\n`, at + 1);
  }

  /** @param {string} rule @param {string | null} value */
  function setRule(rule, value) {
    const text = withRule(log.text, rule, value);
    edit(text, line && line + text.split("\n").length - source.lineCount());
  }

  function drawBoard() {
    steps.element.hidden = details.hidden = isSettingUp || !sound;
    const battle = !isSettingUp && sound?.snapshot ? drawBattle(sound.snapshot) : null;
    fill(papers, battle?.papers);
    if (isSettingUp && log.position) drawPosition(log.position);
    else if (battle) fill(board, battle.field);
    else if (sound?.table) fill(board, drawTable(sound.table, set));
    else {
      const offers = logs
        .filter((it) => it.built_in)
        .map(({ file }) => button(baseName(file), () => read(file), { class: "slot" }));
      const words = log.text.trim()
        ? "The table is drawn once the log can be read."
        : "Write the game as it was played, and see it here line by line.";
      fill(
        board,
        h(
          "div",
          { class: "felt empty" },
          h("h2", {}, "Settle it"),
          h("p", {}, words),
          h(
            "div",
            { class: "row" },
            button("Set up a position by clicking", setUp, { class: "button primary" }),
          ),
          h("div", { class: "row" }, offers),
        ),
      );
    }
  }

  /** @param {Ruling | null} ruling */
  function draw(ruling) {
    const isSound = ruling !== null && !ruling.errors;
    if (isSound || !ruling || ruling.game !== game) sound = isSound ? ruling : null;
    [game, set] = [ruling?.game ?? "rout", ruling?.set ?? set];
    // Stepping leaves the verdict as it is, and it should not be read out again.
    if (
      said !==
      (said = JSON.stringify([
        ruling?.verdict,
        ruling?.winner,
        ruling?.turns,
        ruling?.draw,
        ruling?.grade,
        ruling && faultsIn(ruling),
        ruling?.notes,
        ruling?.assumptions,
        set.origin,
      ]))
    ) {
      verdict.className = `verdict ${ruling?.verdict ?? ""}`;
      fill(
        verdict,
        ruling ? headline(ruling) : h("span", { class: "quiet" }, "The verdict appears here as you type."),
      );
      fill(why, ruling && reasons(ruling, show));
    }
    source.annotate(ruling ? faultsIn(ruling).filter(({ file }) => file === ruling.file) : []);
    source.reveal(line ?? 0);
    const fault = ruling && faultsIn(ruling).find(({ file }) => file === ruling.file)?.line;
    if (isNew && fault && line === null) source.scrollTo(fault);
    isNew = false;
    // While a line is half typed, the last table stays.
    board.classList.toggle("stale", !isSound && sound !== null && !isSettingUp);
    if (!isSettingUp) drawBoard();
    if (!isSound) return;
    steps.update(ruling, line);
    fill(events, story(ruling, line));
    fill(options, nextLines(ruling, addLine));
    fill(
      house,
      ruling.house
        ? housePanel(ruling.house, about.house, setRule)
        : h("p", { class: "quiet" }, "The rout phase has no house rules."),
    );
  }

  const names = () => [
    ...(sound?.table?.players.map(({ name }) => name) ?? []),
    ...(sound?.snapshot?.armies.flatMap(({ name, units }) => [name, ...units.map((unit) => unit.name)]) ??
      []),
  ];
  complete(
    source,
    () => ({ verbs: about.verbs[game], names: names(), set: game === "rout" ? set : null }),
    left,
  );
  const chooser = select(
    [["", "A new log"], ...logs.map(({ file }) => [file, file])],
    "",
    (file) => (file ? read(file) : replace({ text: "" })),
    { "aria-label": "Open a log" },
  );
  const earlier = iconButton("undo", "Bring back the log from before", () =>
    replace(recall(earlierKey) ?? log),
  );
  const edited = h("p", { class: "quiet edited" });
  const tools = h(
    "div",
    { class: "row log-tools" },
    chooser,
    earlier,
    iconButton("upload", "Open a file", () => chooseFile(take)),
    iconButton("download", "Download the log", () =>
      download(baseName(log.file ?? `game.${game}`), log.text),
    ),
    button("Set up", setUp, { "aria-label": "Set up a position" }),
  );

  // A paste over the whole of a log is another log.
  source.input.addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text/plain");
    const { selectionStart, selectionEnd, value } = source.input;
    if (!text || selectionEnd - selectionStart < value.length) return;
    event.preventDefault();
    replace({ text: text.replace(/\r\n?/g, "\n"), isEdited: true });
  });
  acceptDrops(take, left);
  acceptPastes(take, left);
  views.choose("events");
  replace(opened ?? log, line);
  drawBoard();
  const desk = h(
    "section",
    { class: "desk", "aria-label": "The log and its verdict" },
    tools,
    edited,
    source.element,
    verdict,
    why,
  );
  const stage = h(
    "section",
    { class: "stage stack", "aria-label": "The game" },
    steps.element,
    board,
    details,
    papers,
  );
  return h("div", { class: "page judge" }, h("h1", { class: "unseen" }, "Judge"), desk, stage);
}
