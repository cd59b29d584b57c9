// The page to play on: it ties the controls to a Game, and shows the Game after each move.

import { Board } from "./board.js";
import { fillBooklet, gameFacts, showProgress } from "./booklet.js";
import { byId, counted, document, isShortcut, pageData, withCommas } from "./dom.js";
import { Game } from "./game.js";
import { allSquares, attackingPairs, nameOf, wrongQueens } from "./geometry.js";
import { hintFor } from "./hints.js";
import { showSheet, showStoredName } from "./sheet.js";
import { Squares } from "./squares.js";
import { forget } from "./storage.js";

const games = pageData.games.map((facts, place) => new Game(facts, place + 1));
const entries = fillBooklet(games, (place) => {
  turnTo(place);
  byId("player").scrollIntoView({ block: "nearest" });
  squares.focus();
});
let game, board, squares;
let hint = null; // The hint that is on show, which a second press carries out.
// In a puzzle, the "completions" and the "heat" are hints. Each is shown until the next move.
const revealed = new Set();

/** The address names the open puzzle, as in booklet.html#3, so a link or a reload finds it. */
const linkedGame = () => games[Number(globalThis.location.hash.slice(1)) - 1] ?? games[0];

function turnTo(place) {
  openGame(games.at(place % games.length));
  globalThis.location.hash = game.number;
}

function openGame(chosen) {
  game = chosen;
  board = new Board(game.problem);
  squares = new Squares(game.problem, act);
  board.field.append(squares.element);
  byId("board").replaceChildren(board.element);
  const { size } = game.problem;
  const name = games.length > 1 ? `Puzzle ${game.number} of ${games.length}` : `${size} × ${size}`;
  byId("name").textContent = name;
  byId("difficulty").textContent = gameFacts(game);
  byId("completions-counter").hidden = byId("heat-option").hidden = !game.knowsSolutions;
  byId("heat-cost").hidden = !game.help?.isPuzzle;
  entries.forEach((entry, each) => entry.setAttribute("aria-current", games[each] === game));
  afterMove();
}

function act(square, tool = byId("cross-tool").checked ? "cross" : "queen") {
  const name = nameOf(game.problem, square);
  if (game.problem.given.includes(square)) {
    return afterMove(`The queen on ${name} is given, so it stays.`);
  }
  if (game.own.includes(square)) {
    game.change({ lift: [square] });
    return afterMove(`Queen taken off ${name}.`);
  }
  if (game.problem.blocked.includes(square)) return afterMove(`The square ${name} is blocked.`);
  if (tool === "queen") {
    game.change({ place: [square] });
    return afterMove(`Queen on ${name}.`);
  }
  const isCrossed = game.crosses.includes(square);
  game.change(isCrossed ? { erase: [square] } : { cross: [square] });
  afterMove(`Cross ${isCrossed ? "taken off" : "on"} ${name}.`);
}

function takeHint() {
  if (game.isSolved || !game.help) return;
  if (hint?.move) {
    game.change(hint.move);
    return afterMove();
  }
  if (!hint) game.countHint();
  hint = hintFor(game);
  showGame();
}

function reveal(what) {
  if (game.help.isPuzzle && !game.isSolved && !revealed.has(what)) game.countHint();
  revealed.add(what).add("completions");
  showGame();
}

function undo() {
  game.undo();
  afterMove();
}

function afterMove(news = "") {
  hint = null;
  revealed.clear();
  if (game.help?.isPuzzle) byId("heat").checked = false;
  showGame(news);
}

function showGame(news = "") {
  const { problem, queens, crosses, isSolved } = game;
  const isSecret = game.help?.isPuzzle && !isSolved && !revealed.has("completions");
  const completions = isSecret ? null : game.completions();
  const attacked = game.attackedSquares();
  const showsHeat = completions && byId("heat").checked;
  const closed = new Set([...queens, ...crosses, ...attacked, ...problem.blocked]);
  const heated = showsHeat ? allSquares(problem).filter((square) => !closed.has(square)) : [];
  board.show({
    queens,
    shaded: byId("shading").checked && !isSolved ? attacked : [],
    crossed: isSolved ? [] : crosses,
    pointed: Object.values(hint?.move ?? {}).flat(),
    reason: hint?.reason,
    heat: heated.map((square) => [square, completions.uses[square]]),
  });
  board.element.classList.toggle("solved", isSolved);
  describeSquares(new Set(attacked), showsHeat && completions.uses);

  const [mood, text] = hint ? ["hint", hint.text] : verdict(completions, news);
  byId("status").className = `message ${mood}`;
  byId("status").textContent = text;
  byId("placed").textContent = `${queens.length} of ${problem.size}`;
  byId("completions").textContent = completions && withCommas(completions.count);
  byId("reveal").hidden = !isSecret;
  byId("hints").textContent = game.hintsTaken;
  byId("hint").textContent = hint?.move ? "Do it" : "Hint";
  byId("hint").setAttribute("aria-disabled", isSolved);
  byId("undo").setAttribute("aria-disabled", !game.canUndo);
  byId("reset").setAttribute("aria-disabled", game.isAtStart);
  byId("claim").setAttribute("aria-pressed", game.claimsNoSolution);
  byId("claim").setAttribute("aria-disabled", isSolved);
  byId("unstored").hidden = game.isStored;
  showProgress(entries[game.number - 1], game);
  if (pageData.isHomework) showSheet(games);
}

/** Shows what the browser has stored, which another tab may have changed. */
function showStored() {
  games.forEach((each, place) => {
    each.restore();
    showProgress(entries[place], each);
  });
  showStoredName();
  openGame(linkedGame());
}

/** The mood and the words of the message. */
function verdict(completions, news) {
  const { problem, queens, fault, hintsTaken } = game;
  if (fault && game.isAtStart) return ["bad", `As it was handed in: ${fault}.`];
  if (game.claimsNoSolution) return ["", "Your answer is that this puzzle has no solution."];
  if (game.isSolved) {
    const solved = `✓ Solved! ${counted(problem.size, "queen")}, and none attacks another.`;
    return ["good", hintsTaken ? `${solved} It took ${counted(hintsTaken, "hint")}.` : solved];
  }
  const pairs = attackingPairs(problem, queens);
  if (pairs.length) {
    const [first, second] = pairs.at(-1).map((queen) => nameOf(problem, queen));
    const total = pairs.length > 1 ? ` There are ${pairs.length} such pairs.` : "";
    return ["bad", `${news} The queens on ${first} and ${second} attack each other.${total}`];
  }
  const [misplaced] = wrongQueens(problem, queens);
  if (misplaced !== undefined) {
    return ["bad", `${news} The queen on ${nameOf(problem, misplaced)} is on a blocked square.`];
  }
  const left = `${counted(problem.size - queens.length, "queen")} to go`;
  if (completions?.count === 0) return ["", `${news} ${left}, but no completion is left.`];
  return ["", `${news} ${left}.${game.isAtStart ? " Click a square to place one." : ""}`];
}

function describeSquares(attacked, uses) {
  const { problem, queens, crosses } = game;
  const wrong = wrongQueens(problem, queens);
  const blocked = new Set(problem.blocked);
  squares.describe((square) =>
    [
      queens.includes(square) && (problem.given.includes(square) ? "given queen" : "queen"),
      wrong.includes(square) && "in conflict",
      blocked.has(square) && "blocked",
      crosses.includes(square) && "crossed out",
      attacked.has(square) && "attacked",
      uses && uses[square] && `in ${counted(uses[square], "completion")}`,
    ].filter(Boolean).join(", ") || "free"
  );
}

byId("hint").addEventListener("click", takeHint);
byId("undo").addEventListener("click", undo);
byId("reset").addEventListener("click", () => {
  game.reset();
  afterMove();
});
byId("print").addEventListener("click", () => globalThis.print());
byId("previous").addEventListener("click", () => turnTo(game.number - 2));
byId("next").addEventListener("click", () => turnTo(game.number));
byId("shading").addEventListener("change", () => showGame());
byId("heat").addEventListener("change", () => reveal("heat"));
byId("reveal").addEventListener("click", () => reveal("completions"));
byId("student").addEventListener("input", () => showSheet(games));
byId("claim").addEventListener("click", () => {
  if (game.isSolved) return;
  game.change({ claim: !game.claimsNoSolution });
  afterMove();
});
byId("forget").addEventListener("click", () => {
  if (!globalThis.confirm("Erase all your moves on this page? This cannot be undone.")) return;
  for (const key of ["name", ...games.map((each) => each.number)]) forget(key);
  showStored();
});
globalThis.addEventListener("hashchange", () => linkedGame() === game || openGame(linkedGame()));
globalThis.addEventListener("storage", (event) => {
  if (event.key?.includes(pageData.fingerprint)) showStored();
});
document.addEventListener("keydown", (event) => {
  if (event.target === byId("student")) return;
  const key = event.key.toLowerCase();
  if (isShortcut(event) ? key === "z" && !event.shiftKey : key === "u") undo();
  else if (key === "h" && !isShortcut(event)) takeHint();
});

byId("turning").hidden = games.length === 1;
byId("heat").checked = pageData.showsHeat;
for (const part of document.querySelectorAll(pageData.isHomework ? ".help" : ".homework")) {
  part.hidden = true;
}
showStored();
