export default ['conformance/vitest.config.ts', 'packages/*/vitest*.config.ts'];
