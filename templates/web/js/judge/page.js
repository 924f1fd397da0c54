// The Judge screen. The log lives in the browser: nothing here writes a file of the folder.

import { checkSize, faultsOf, get, isOffline, latest, send, upload } from "../api.js";
import { fill, h } from "../dom.js";
import { load, store } from "../storage.js";
import { button, iconButton, select, tabs, toast } from "../parts/controls.js";
import { editor } from "../parts/editor.js";
import { acceptDrops, acceptPastes, baseName, chooseFile, download } from "../parts/files.js";
import { findings } from "../parts/findings.js";
import { updateAddress } from "../route.js";
import { drawBattle } from "./battle.js";
import { complete } from "./complete.js";
import { housePanel, withRule } from "./house.js";
import { changedPosition, emptyPosition } from "./position.js";
import { drawSetup } from "./setup.js";
import { stepper } from "./stepper.js";
import { drawTable } from "./table.js";
import { eventsAt, faultsIn, headline, nextLines, reasons, unreadText } from "./verdict.js";

/**
 * `setup` is the position that was set up by clicking. It is kept while the log still holds its lines.
 * @typedef {{ text: string, file?: string, isEdited?: boolean, setup?: PositionReply }} Log
 */

const RETRY_MS = 2000;
const EXAMPLE = "player Ann start Foundry Hall\nplayer Bo start Sky Harbour\n\nturn Ann\n  pass";

/** @param {string} file @returns {Promise<Log>} */
const openLog = (file) => get("log", { file });

/** @type {Page} */
export async function judgePage(about, params, left) {
  const [key, earlierKey] = [`log:${about.folder}`, `earlier-log:${about.folder}`];
  const { logs } = /** @type {LogIndex} */ (await get("logs", {}, left));
  /** @type {Log} */
  let log = load(key, "sessionStorage") ?? load(key) ?? { text: "" };
  const wanted = params.get("log") ?? (log.isEdited ? undefined : log.file);
  const opened =
    wanted && !(wanted === log.file && log.isEdited)
      ? await openLog(wanted).catch((cause) => (params.has("log") ? Promise.reject(cause) : null))
      : null;
  left.throwIfAborted();
  /** The last ruling on a log that could be read. @type {Judged | null} */
  let lastJudged = null;
  /** @type {Ruleset} */
  let game = "rout";
  /** Whether the log was just opened, and so should show its first fault. */
  let isNew = true;
  let [set, line, isSettingUp, drawnVerdict] = [about.set, Number(params.get("line")) || null, false, ""];
  let ignoresUnread = params.get("unread") === "blank";
  /** The last change to the position that is being set up. @type {Promise<PositionReply | null>} */
  let lastChange = Promise.resolve(null);

  const [verdict, explanation, board, battleSheets] = [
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
      updateAddress({ log: log.file, line, unread: ignoresUnread && "blank" });
      checkSize("the log", new Blob([JSON.stringify(log.text)]).size, about);
      draw(
        log.text.trim()
          ? await send(
              "log/judge",
              { text: log.text, file: log.file, line, ignore_unread: ignoresUnread },
              { signal },
            )
          : null,
      );
    },
    (faults) => {
      drawnVerdict = "";
      verdict.className = "verdict";
      fill(verdict, h("b", {}, "Not judged"));
      fill(explanation, findings(faults));
      if (isOffline()) setTimeout(() => !drawnVerdict && judge(), RETRY_MS);
    },
    left,
  );

  function saveLog() {
    store(key, log);
    store(key, log, "sessionStorage");
    earlier.hidden = !load(earlierKey);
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
    const setup = log.setup && text.includes(log.setup.text) ? log.setup : undefined;
    log = { file: text.trim() ? log.file : undefined, text, isEdited: true, setup };
    isSettingUp &&= Boolean(setup);
    line = at;
    source.write(text);
    source.reveal(at ?? 0);
    saveLog();
    judge(delay);
  }

  /** Opens another log. One that was typed is kept, and can be brought back. @param {Log} next */
  function replace(next, at = /** @type {number | null} */ (null)) {
    if (next !== log && log.isEdited && log.text.trim()) store(earlierKey, log);
    [log, lastJudged, isSettingUp, line, isNew] = [next, null, false, at, true];
    source.write(log.text);
    source.input.scrollTop = 0;
    saveLog();
    judge();
  }

  const showError = (/** @type {unknown} */ cause) =>
    fill(explanation, h("div", { role: "alert" }, findings(faultsOf(cause))));
  const read = (/** @type {string} */ file) => openLog(file).then(replace, showError);
  const importLog = (/** @type {File} */ file) =>
    upload("log/import", file, about).then(
      (it) => replace({ .../** @type {Log} */ (it), isEdited: true }),
      showError,
    );

  async function setUp() {
    try {
      if (!log.setup) {
        const setup = await changedPosition(emptyPosition(), (set = about.set));
        replace({ text: `rout 1\n${setup.text}\n`, setup, isEdited: true });
      }
      isSettingUp = true;
      drawBoard();
      board.scrollIntoView({ block: "nearest" });
    } catch (cause) {
      showError(cause);
    }
  }

  /** Changes wait for each other, so that each starts from the last one's position. @param {import("./position.js").Change} change */
  function changePosition(change) {
    const apply = async () => {
      const before = log.setup;
      const after = before && (await changedPosition(before.position, set, change));
      // The lines may have been edited by hand in the meantime.
      if (!after || log.setup !== before) return null;
      log.setup = after;
      edit(
        log.text.replace(before.text, () => after.text),
        null,
      );
      return after;
    };
    const refused = (/** @type {unknown} */ cause) => {
      toast(faultsOf(cause)[0].message);
      return null;
    };
    return (lastChange = lastChange.then(apply).catch(refused).finally(drawBoard));
  }

  async function finishSetUp() {
    await lastChange;
    isSettingUp = false;
    judge();
    source.reveal(source.lineCount(), true);
  }

  /** @param {string} text */
  function addLine(text) {
    const lines = log.text.trimEnd().split("\n");
    const at = Math.min(line ?? lines.length, lines.length);
    edit(`${lines.toSpliced(at, 0, /^(turn|play) /.test(text) ? text : `  ${text}`).join("\n")}\n`, at + 1);
  }

  /** @param {boolean} isIgnored */
  function ignoreUnread(isIgnored) {
    ignoresUnread = isIgnored;
    judge();
  }

  /** @param {string} rule @param {string | null} value */
  function setRule(rule, value) {
    const text = withRule(log.text, rule, value);
    edit(text, line && line + text.split("\n").length - source.lineCount());
  }

  function drawBoard() {
    steps.element.hidden = details.hidden = isSettingUp || !lastJudged;
    const battle =
      !isSettingUp && lastJudged && "snapshot" in lastJudged ? drawBattle(lastJudged.snapshot) : null;
    fill(battleSheets, battle?.sheets);
    if (isSettingUp && log.setup)
      fill(board, drawSetup({ now: log.setup, set, change: changePosition }, finishSetUp));
    else if (battle) fill(board, battle.field);
    else if (lastJudged && "table" in lastJudged && lastJudged.table)
      fill(board, drawTable(lastJudged.table, set));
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
    const judged = ruling && !("errors" in ruling) ? ruling : null;
    if (judged || !ruling || ruling.game !== game) lastJudged = judged;
    [game, set] = [ruling?.game ?? "rout", ruling?.set ?? set];
    // Stepping leaves the verdict as it is, and a screen reader should not read it out again.
    const views = { table: null, snapshot: null, trace: null, options: null };
    const key = JSON.stringify([ruling && { ...ruling, ...views }, ignoresUnread]);
    if (key !== drawnVerdict) {
      drawnVerdict = key;
      verdict.className = `verdict ${ruling?.verdict ?? ""}`;
      fill(
        verdict,
        ruling ? headline(ruling) : h("span", { class: "quiet" }, "The verdict appears here as you type."),
      );
      fill(explanation, ruling && [reasons(ruling, show), unreadText(ruling, ignoresUnread, ignoreUnread)]);
    }
    source.annotate(ruling ? faultsIn(ruling).filter(({ file }) => file === ruling.file) : []);
    source.reveal(line ?? 0);
    const fault = ruling && faultsIn(ruling).find(({ file }) => file === ruling.file)?.line;
    if (isNew && fault && line === null) source.scrollTo(fault);
    isNew = false;
    // While a line is half typed, the last table stays.
    board.classList.toggle("stale", !judged && lastJudged !== null && !isSettingUp);
    if (!isSettingUp) drawBoard();
    if (!judged) return;
    steps.update(judged, line);
    fill(events, eventsAt(judged, line));
    fill(options, nextLines(judged, addLine));
    fill(
      house,
      "house" in judged
        ? housePanel(judged.house, about.house, setRule)
        : h("p", { class: "quiet" }, "The rout phase has no house rules."),
    );
  }

  const names = () => {
    if (!lastJudged) return [];
    if ("table" in lastJudged) return lastJudged.table?.players.map(({ name }) => name) ?? [];
    return lastJudged.snapshot.armies.flatMap(({ name, units }) => [name, ...units.map((unit) => unit.name)]);
  };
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
    replace(load(earlierKey) ?? log),
  );
  const edited = h("p", { class: "quiet edited" });
  const tools = h(
    "div",
    { class: "row log-tools" },
    chooser,
    earlier,
    iconButton("upload", "Open a file", () => chooseFile(importLog)),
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
  acceptDrops(importLog, left);
  acceptPastes(importLog, left);
  views.choose("events");
  replace(opened ?? log, line);
  drawBoard();
  const logPane = h(
    "section",
    { class: "desk", "aria-label": "The log and its verdict" },
    tools,
    edited,
    source.element,
    verdict,
    explanation,
  );
  const gamePane = h(
    "section",
    { class: "stage stack", "aria-label": "The game" },
    steps.element,
    board,
    details,
    battleSheets,
  );
  return h("div", { class: "page judge" }, h("h1", { class: "unseen" }, "Judge"), logPane, gamePane);
}
