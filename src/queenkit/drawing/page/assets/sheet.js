// The answer sheet of a homework booklet, in the form that `queens verify` grades.

import { byId, document } from "./dom.js";
import { columnOf, nameOf } from "./geometry.js";
import { recall, remember } from "./storage.js";

export function showSheet(games) {
  const student = byId("student").value.trim();
  const lines = games.map((game) => `${game.number}. ${answerOf(game)}\n`);
  const text = (student ? `# ${student}\n` : "") + lines.join("");
  const answered = games.filter((game) => game.isSolved || game.claimsNoSolution).length;
  byId("sheet-text").value = text;
  byId("sheet-text").rows = Math.min(games.length + 2, 9);
  byId("answered").textContent = `${answered} of ${games.length} finished`;
  byId("download").href = `data:text/plain;charset=utf-8,${encodeURIComponent(text)}`;
  byId("download").download = `${student || "answers"}.txt`;
  byId("copy").textContent = "Copy";
}

export function showStoredName() {
  byId("student").value = recall("name") ?? "";
}

function answerOf(game) {
  const { problem } = game;
  if (game.claimsNoSolution) return "no solution";
  if (!game.own.length && !game.isSolved) return "?";
  const byFile = game.queens.sort((a, b) => columnOf(problem, a) - columnOf(problem, b) || b - a);
  return byFile.map((queen) => nameOf(problem, queen)).join(" ");
}

byId("student").addEventListener("input", (event) => remember("name", event.target.value));
// Files without a name would all be answers.txt, and nobody could tell whose they are.
byId("download").addEventListener("click", (event) => {
  if (!byId("student").reportValidity()) event.preventDefault();
});
byId("copy").addEventListener("click", () => {
  byId("sheet-text").select();
  // The newer navigator.clipboard is refused in a frame, and on a course site without HTTPS.
  byId("copy").textContent = document.execCommand("copy") ? "Copied" : "Press Ctrl-C";
});
