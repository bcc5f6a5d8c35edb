// The shapes of the server's answers.

/**
 * @typedef {{version: string, database: string, model: string, difficulties: string[], examples: string[]}} About
 * @typedef {{mark: string, worlds: number, episodes: number, live: string[]}} Changes
 * @typedef {{level: string, length: number, depth: number, traps: number}} Difficulty
 * @typedef {{world: string, prompt: string, width: number, height: number, agents: number, proved: boolean,
 *   plan_rounds: number, difficulty?: Difficulty}} WorldRow
 * @typedef {{number: number, episode: string, world: string, prompt: string, status: string, tick: number,
 *   max_steps: number, reward: number, refused: number, active_at: number}} EpisodeRow
 *
 * @typedef {{stage: string, number: number, ok: boolean, errors: string[]}} Attempt
 * @typedef {{world: string, prompt: string, mission: string, width: number, height: number, entities: number,
 *   proved: boolean, optimal: boolean, plan_rounds: number, movement: string, seed?: string,
 *   view: {kind: string}, difficulty?: Difficulty, brief?: Record<string, unknown>,
 *   ignored?: {part: string, why: string}[],
 *   design?: {model: string, fallback?: string, attempts: Attempt[]}}} World
 * @typedef {{name: string, ok: boolean, message: string, faults?: string[]}} Check
 * @typedef {{entity: string, kind: string, needed: string}} Gate
 * @typedef {{valid: boolean, solvable: string, checks: Check[], notes: string[], gates: Gate[], length?: number,
 *   difficulty?: Difficulty, board?: Board}} Report
 *
 * @typedef {[number, number]} Cell
 * @typedef {{id: string, about: string, pos: Cell}} Thing
 * @typedef {{x: number, y: number, width: number, height: number}} Area
 * @typedef {{width: number, height: number, area: Area, picture: string, map: string[],
 *   legend: Record<string, string>, things: Thing[]}} Board
 * @typedef {{clause: string, satisfied: boolean, progress?: number[]}} Clause
 * @typedef {{id: string, role: string, briefing: string, says?: string, status: string, reward: number, pos: Cell, holding: string[],
 *   clauses: Clause[], fail_when?: Clause[]}} Agent
 * @typedef {{tool: string, arguments: object, label?: string}} Call
 * @typedef {{name: string, type: string, min?: number, max?: number, choices?: string[]}} Parameter
 * @typedef {{name: string, description: string, parameters: Parameter[]}} CustomAction
 * @typedef {{arrows: Record<string, Call>, choices: Call[], custom: CustomAction[], talk: boolean}} Controls
 * @typedef {{world: string, tick: number, last_tick: number, max_steps: number, status: string, reward: number,
 *   board: Board, agents: Agent[], episode?: EpisodeRow, turn?: string, controls?: Controls,
 *   run?: {player: string, running: boolean, remark: string}}} Frame
 *
 * @typedef {{model: string, text?: string, thinking?: string, error?: string, input_tokens: number,
 *   output_tokens: number, milliseconds: number}} Note
 * @typedef {{tick: number, agent: string} & (
 *   {kind: "call", call: string, ok: boolean, routine: boolean, text: string, reward: number, absent: boolean} |
 *   {kind: "talk", text: string, private: boolean, heard_by: string[]} | {kind: "note", note: Note})} Entry
 * @typedef {{after: number, last: number, latest: number, entries: Entry[]}} Log
 * @typedef {{name: string, sql: string, rebuilt: boolean, columns: string[], rows: (string | null)[][],
 *   more: boolean}} Table
 *
 * @typedef {Record<string, string | number | boolean | undefined>} Query
 * @typedef {{id: string, query: URLSearchParams, about: About, signal: AbortSignal}} Visit
 */

export {};
