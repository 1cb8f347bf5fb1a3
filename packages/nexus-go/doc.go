// Package nexus records what an AI agent did as immutable events, and reads them back.
//
// Most applications make a [Client], give it and a [Spool] to [NewRecorder], and record through a
// [Session]. An event whose recording returned no error stays in the spool until the server has
// acknowledged it by name. [ReplayEventSpan] and the client's methods are the layer below, for
// programs that have a queue of their own. The package capture records calls to a model, and
// nexustest has a recorder for tests.
//
// Every error is an [*APIError], to be found with errors.As. The package depends on the standard
// library alone; the SQLite spool and the gRPC stream are the modules spool and stream beside it.
package nexus
