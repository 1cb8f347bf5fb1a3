#!/usr/bin/env node
// Committed, so that package managers can link the command before dist/ has been built.
import '../dist/main.js';
