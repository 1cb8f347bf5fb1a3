export {
  type Cluster,
  canStartCluster,
  createDatabase,
  findPostgres,
  runSql,
  startCluster,
} from '../../nexus-server/test/support/postgres.js';
