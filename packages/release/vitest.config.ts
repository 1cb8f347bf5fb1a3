import { defineProject } from 'vitest/config';
import { timeouts } from '../../vitest.shared.js';

export default defineProject({ test: { name: 'release', ...timeouts } });
