export { contentParts, decodeChat, decodePayload, decodeTool } from './decode.js';
export { parseExactJson, SpelledNumber, stringifyExactJson } from './exact-json.js';
export {
  decodeExportLine,
  EXPORT_FORMAT,
  type ExportableRow,
  type ExportedEvent,
  encodeExportLine,
  isExportLine,
} from './export-line.js';
export { type FoldedStep, foldDeltas } from './fold-deltas.js';
export { joinToolCalls, type ToolAt } from './join-tools.js';
export { decodeNylorun, NYLORUN_SCHEMA } from './nylorun.js';
export type {
  JsonView,
  MessagePart,
  MessageView,
  ReplayStep,
  ReplayView,
  TextPart,
  ToolView,
} from './view.js';
