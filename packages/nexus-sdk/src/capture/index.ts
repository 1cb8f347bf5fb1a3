export * from './mappers/index.js';
