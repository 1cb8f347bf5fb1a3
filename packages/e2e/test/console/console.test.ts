// The suites that share a browser and a server on SQLite.
import './appearance.suite.js';
import './bodies.suite.js';
import './model-calls.suite.js';
import './comparing.suite.js';
import './playback.suite.js';
import './reading.suite.js';
import './overview.suite.js';
import './firefox.suite.js';
