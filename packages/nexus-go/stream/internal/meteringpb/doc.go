// Package meteringpb is generated from conformance/evidence.proto.
package meteringpb

//go:generate sh generate.sh
