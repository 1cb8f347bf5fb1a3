// The suites that share a browser and a server on PostgreSQL, behind nginx.
import './finding.suite.js';
import './navigation.suite.js';
