// The Judge screen. The log lives in the browser: nothing here writes a file of the folder.

import { checkSize, faultsOf, get, isOffline, latest, send, upload } from "../api.js";
import { fill, h } from "../dom.js";
import { button, iconButton, select, tabs, toast } from "../parts/controls.js";
import { editor } from "../parts/editor.js";
import { acceptDrops, acceptPastes, baseName, chooseFile, download } from "../parts/files.js";
import { findings } from "../parts/findings.js";
import { playOnFrom } from "../play/lobby.js";
import { updateAddress } from "../route.js";
import { excuses } from "../table/ruling.js";
import { touchTable } from "../table/touch.js";
import { drawBattle } from "./battle.js";
import { complete } from "./complete.js";
import { housePanel, withRule } from "./house.js";
import { keptLogs, titleOf } from "./kept.js";
import { changedPosition, emptyPosition } from "./position.js";
import { drawSetup } from "./setup.js";
import { stepper } from "./stepper.js";
import { rulingOn, withLines, withPlayersRenamed } from "./tapped.js";
import { eventsAt, faultsIn, headline, nextLines, reasons, unreadText } from "./verdict.js";

/** @import { Log } from "./kept.js" */

const RETRY_MS = 2000;
const EXAMPLE = "player Ann start Foundry Hall\nplayer Bo start Sky Harbour\n\nturn Ann\n  pass";

/** @param {string} file @returns {Promise<Log>} */
const openLog = (file) => get("log", { file });

/** @type {Page} */
export async function judgePage(about, params, left) {
  const kept = keptLogs(about.folder);
  const { logs } = /** @type {LogIndex} */ (await get("logs", {}, left));
  let log = kept.last();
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
  /** The log before each line that was tapped, the latest last. @type {{ text: string, line: number | null }[]} */
  let beforeTaps = [];
  /** @type {Finding[]} */
  let faults = [];

  const table = touchTable(tap);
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
    changed: (text) => {
      beforeTaps = [];
      edit(text, text.slice(source.input.selectionStart).trim() ? source.caretLine() : null, 120);
    },
  });

  const judge = latest(
    async (signal) => {
      updateAddress({ log: log.file, line, unread: ignoresUnread && "blank" });
      checkSize("the log", new Blob([JSON.stringify(log.text)]).size, about);
      draw(
        log.text.trim()
          ? await send(
              "log/judge",
              { text: log.text, file: log.file, line, ignore_unread: ignoresUnread, board: true },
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
    if (!kept.save(log)) toast("This browser has no room to keep the log: download it.");
    listLogs();
    fill(
      edited,
      log.file &&
        log.isEdited && [
          h("span", {}, "Edited here; the file is unchanged. "),
          button("Read it again", () => read(log.file ?? ""), { class: "chip" }),
        ],
    );
  }

  function listLogs() {
    const group = (/** @type {string} */ label, /** @type {string[][]} */ choices) =>
      choices.length > 0 &&
      h(
        "optgroup",
        { label },
        choices.map(([value, name]) => h("option", { value }, name)),
      );
    fill(
      chooser,
      h("option", { value: "" }, "A new log"),
      group(
        "Kept in this browser",
        kept.all().map((it) => [`?${it.id}`, titleOf(it)]),
      ),
      group(
        "Files",
        logs.map(({ file }) => [file, file]),
      ),
    );
    chooser.value = log.id ? `?${log.id}` : (log.file ?? "");
    forget.hidden = !log.id;
  }

  /** @param {string} chosen a file's name, or `?` and the id of a kept log */
  function open(chosen) {
    const found = kept.all().find(({ id }) => `?${id}` === chosen);
    if (found || !chosen) replace(found ?? { text: "" });
    else read(chosen);
  }

  function forgetLog() {
    if (!confirm(`Delete ${titleOf(log)} from this browser?`)) return;
    kept.forget(log);
    replace({ text: "" });
  }

  /** A log that cannot be read is written out as it is. */
  async function downloadLog() {
    const { text, file } = log;
    /** @type {PlainText} */
    const whole = await send("log/export", { text, file }).catch(() => {
      toast("The log was not judged, so it is downloaded without its decks and house rules.");
      return { text };
    });
    download(baseName(file ?? `game.${game}`), whole.text);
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
    // A log that is cleared stays as it was last kept, and typing begins another.
    log = text.trim() ? { ...log, text, isEdited: true, setup } : { text };
    isSettingUp &&= Boolean(setup);
    line = at;
    source.write(text);
    source.reveal(at ?? 0);
    saveLog();
    return judge(delay);
  }

  /** Opens another log. @param {Log} next */
  function replace(next, at = /** @type {number | null} */ (null)) {
    beforeTaps = [];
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
      judge();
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
      const [header, ...rest] = log.text.split(before.text);
      const turns = withPlayersRenamed(rest.join(before.text), before.text, after.text);
      [log.setup, beforeTaps] = [after, []];
      edit(header + after.text + turns, null);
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
    await judge();
    board.scrollIntoView({ block: "start" });
  }

  /** Writes lines at the point that is shown. @param {string} lines */
  async function write(lines) {
    const shown = lastJudged && "board" in lastJudged ? lastJudged.board : null;
    const after = shown?.after ?? line ?? Infinity;
    const { text, last } = withLines(log.text, after, lines);
    beforeTaps.push({ text: log.text, line });
    await edit(text, line === null ? null : last);
    source.reveal(last);
    return { first: after + 1, last, menu: shown?.menu };
  }

  /** @param {string} lines */
  async function tap(lines) {
    const before = faults;
    const { first, last, menu } = await write(lines);
    const instead = (/** @type {string} */ other) => table.act(() => untap().then(() => tap(other)));
    const choices = { undo: () => table.act(untap), excuses: menu && excuses(menu, lines, instead) };
    if (drawnVerdict) table.tell(rulingOn(before, faults, { first, last, line: lines, ...choices }));
  }

  async function untap() {
    const before = beforeTaps.pop();
    if (before) await edit(before.text, before.line);
  }

  /** Writes a line of the wargame, and selects the first word that is left to be filled in. @param {string} text */
  async function addLine(text) {
    options.inert = true;
    const { last } = await write(text).finally(() => (options.inert = false));
    const blank = /\b(CARD|X Y|N|TERRAIN)\b|\[.*\]/.exec(text);
    if (!blank) return;
    const start = source.endOf(last) - text.length + blank.index;
    source.input.setSelectionRange(start, start + blank[0].length);
    source.input.focus();
  }

  /** @param {boolean} isIgnored */
  function ignoreUnread(isIgnored) {
    ignoresUnread = isIgnored;
    judge();
  }

  /** @param {string} rule @param {string | null} value */
  function setRule(rule, value) {
    const text = withRule(log.text, rule, value);
    beforeTaps = [];
    edit(text, line && line + text.split("\n").length - source.lineCount());
  }

  function drawBoard() {
    steps.element.hidden = details.hidden = isSettingUp || !lastJudged;
    const battle =
      !isSettingUp && lastJudged && "snapshot" in lastJudged ? drawBattle(lastJudged.snapshot) : null;
    fill(battleSheets, battle?.sheets);
    const undo = iconButton("undo", "Undo", () => (battle ? untap() : table.act(untap)), {
      disabled: !beforeTaps.length,
    });
    fill(
      options,
      battle &&
        lastJudged && [
          h("div", { class: "row" }, h("h2", { class: "eyebrow" }, "Legal next lines"), undo),
          nextLines(lastJudged, addLine),
        ],
    );
    if (isSettingUp && log.setup)
      fill(board, drawSetup({ now: log.setup, set, change: changePosition }, finishSetUp));
    else if (battle) fill(board, battle.field);
    else if (lastJudged && "board" in lastJudged && lastJudged.board) {
      const { players, outcome } = lastJudged.board.table;
      const names = players.map(({ name }) => name);
      const playOn =
        !outcome &&
        iconButton("play", "Play on from here", () =>
          playOnFrom({ text: log.text, file: log.file, line, players: names }),
        );
      const more = lastJudged.board.menu.more.map(({ label, line }) => [line ?? "", label]);
      const rare =
        more.length > 0 &&
        select([["", "More…"], ...more], "", table.send, { "aria-label": "Other actions" });
      if (!table.board.isConnected) fill(board, table.board, table.dock);
      table.show({
        ...lastJudged.board,
        recent: [],
        sets: players.map(() => set),
        tools: [undo, playOn],
        buttons: rare,
      });
    } else {
      const offers = logs
        .filter((it) => it.built_in)
        .map(({ file }) => button(baseName(file), () => read(file), { class: "slot" }));
      const words = log.text.trim()
        ? "The table is drawn once the log can be read."
        : "Set up the table and tap the action in dispute, or write the game as it was played.";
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
    [game, set] = [ruling?.game ?? "rout", ruling?.set ?? (judged ? about.set : set)];
    faults = ruling ? faultsIn(ruling) : [];
    // Stepping leaves the verdict as it is, and a screen reader should not read it out again.
    const views = { table: null, snapshot: null, trace: null, options: null, board: null };
    const key = JSON.stringify([ruling && { ...ruling, ...views }, ignoresUnread, isSettingUp]);
    if (isSettingUp) {
      // A position is unfinished until the players say otherwise, so its faults are only advice.
      drawnVerdict = key;
      verdict.className = "verdict";
      fill(verdict, h("b", {}, "Setting up"));
      fill(explanation, findings(faults.map(({ message }) => ({ severity: "note", message }))));
    } else if (key !== drawnVerdict) {
      drawnVerdict = key;
      verdict.className = `verdict ${ruling?.verdict ?? ""}`;
      fill(
        verdict,
        ruling ? headline(ruling) : h("span", { class: "quiet" }, "The verdict appears here as you type."),
      );
      fill(explanation, ruling && [reasons(ruling, show), unreadText(ruling, ignoresUnread, ignoreUnread)]);
    }
    source.annotate(isSettingUp ? [] : faults.filter(({ file }) => file === ruling?.file));
    source.reveal(line ?? 0);
    const fault = ruling && faultsIn(ruling).find(({ file }) => file === ruling.file)?.line;
    if (isNew && fault && line === null) source.scrollTo(fault);
    isNew = false;
    // While a line is half typed, the last table stays.
    board.classList.toggle("stale", !judged && lastJudged !== null && !isSettingUp);
    table.dock.inert = table.board.inert = !judged;
    if (!isSettingUp) drawBoard();
    if (!judged) return;
    steps.update(judged, line);
    fill(events, eventsAt(judged, line));
    fill(
      house,
      "house" in judged
        ? housePanel(judged.house, about.house, setRule)
        : h("p", { class: "quiet" }, "The rout phase has no house rules."),
    );
  }

  const names = () => {
    if (!lastJudged) return [];
    if ("board" in lastJudged) return lastJudged.board?.table.players.map(({ name }) => name) ?? [];
    return lastJudged.snapshot.armies.flatMap(({ name, units }) => [name, ...units.map((unit) => unit.name)]);
  };
  complete(
    source,
    () => ({ verbs: about.verbs[game], names: names(), set: game === "rout" ? set : null }),
    left,
  );
  const chooser = select([], "", open, { "aria-label": "Open a log" });
  const forget = iconButton("close", "Delete this log from the browser", forgetLog);
  addEventListener("storage", listLogs, { signal: left });
  const edited = h("p", { class: "quiet edited" });
  const tools = h(
    "div",
    { class: "row log-tools" },
    chooser,
    forget,
    iconButton("plus", "Start a new log", () => replace({ text: "" })),
    iconButton("upload", "Open a file", () => chooseFile(importLog)),
    iconButton("download", "Download the log", downloadLog),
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
    options,
    details,
    battleSheets,
  );
  return h("div", { class: "page judge" }, h("h1", { class: "unseen" }, "Judge"), logPane, gamePane);
}
