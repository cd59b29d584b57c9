// The state of one board that is being played: its queens, its crosses, and the way back.

import { allSquares, attack, columnOf, rowOf, wrongQueens } from "./geometry.js";
import { recall, remember } from "./storage.js";

const MOST_STORED_MOVES = 50;

export class Game {
  hintsTaken;
  isStored = true; // Whether the browser kept the last change.
  #start;
  #history;
  #solutions;

  /** `help` is what Python worked out about the problem. Homework has none. */
  constructor({ problem, start = [], fault, mark, help }, number) {
    Object.assign(this, { problem, fault, mark, help, number });
    this.#start = { own: start, crosses: [], claim: false };
    // Each byte is the column of one row's queen, and the solutions stand end to end.
    this.#solutions = typeof help?.solutions === "string" ? bytesOf(help.solutions) : null;
    this.restore();
  }

  restore() {
    const stored = recall(this.number);
    this.#history = stored?.history ?? [this.#start];
    this.hintsTaken = stored?.hintsTaken ?? 0;
  }

  get startingQueens() {
    return [...this.problem.given, ...this.#start.own];
  }

  get claimsNoSolution() {
    return this.#history.at(-1).claim;
  }

  get knowsSolutions() {
    return this.#solutions !== null;
  }

  /** The player's queens, in the order in which they were placed. */
  get own() {
    return this.#history.at(-1).own;
  }

  get crosses() {
    return this.#history.at(-1).crosses;
  }

  get queens() {
    return [...this.problem.given, ...this.own];
  }

  get canUndo() {
    return this.#history.length > 1;
  }

  get isAtStart() {
    return JSON.stringify(this.#history.at(-1)) === JSON.stringify(this.#start);
  }

  get isSolved() {
    const { problem, queens } = this;
    // The page adds the given queens, which must not mend an answer that was marked wrong.
    if (this.fault && this.isAtStart) return false;
    return queens.length === problem.size && wrongQueens(problem, queens).length === 0;
  }

  isAttacked(square) {
    return this.queens.some((queen) => attack(this.problem, queen, square));
  }

  /** The empty squares that a queen attacks, other than blocked ones. */
  attackedSquares() {
    const filled = new Set([...this.queens, ...this.problem.blocked]);
    return allSquares(this.problem).filter((each) => !filled.has(each) && this.isAttacked(each));
  }

  /**
   * Puts queens on the board, takes some off, and does the same with crosses, as one move. A
   * `claim` that there is no solution lasts until the next move.
   */
  change({ place = [], lift = [], cross = [], erase = [], claim = false }) {
    const own = [...this.own.filter((queen) => !lift.includes(queen)), ...place];
    const crosses = [...new Set([...this.crosses, ...cross])]
      .filter((square) => !erase.includes(square) && !own.includes(square));
    this.#history.push({ own, crosses, claim });
    this.#store();
  }

  undo() {
    if (this.canUndo) this.#history.pop();
    this.#store();
  }

  /** A reset is a move too, so it can be undone. The hints that were taken still count. */
  reset() {
    if (!this.isAtStart) this.#history.push(this.#start);
    this.#store();
  }

  countHint() {
    this.hintsTaken++;
    this.#store();
  }

  #store() {
    const history = this.#history.slice(-MOST_STORED_MOVES);
    this.isStored = remember(this.number, { history, hintsTaken: this.hintsTaken });
  }

  /**
   * How many of the embedded solutions hold all these queens, and how many of those use each
   * square. It is null if the solutions were too many to embed.
   */
  completions(queens = this.queens) {
    const solutions = this.#solutions;
    if (solutions === null) return null;
    const { size } = this.problem;
    const rows = queens.map((queen) => rowOf(this.problem, queen));
    const columns = queens.map((queen) => columnOf(this.problem, queen));
    const uses = new Uint32Array(size * size);
    let count = 0;
    for (let start = 0; start < solutions.length; start += size) {
      let held = 0;
      while (held < rows.length && solutions[start + rows[held]] === columns[held]) held++;
      if (held < rows.length) continue;
      count++;
      for (let row = 0; row < size; row++) uses[row * size + solutions[start + row]]++;
    }
    return { count, uses };
  }
}

function bytesOf(base64) {
  return Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
}
