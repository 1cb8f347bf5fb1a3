#!/bin/sh
# Writes this folder's Go code from conformance/evidence.proto. It needs `pnpm install`.
set -eu
cd "$(dirname "$0")"
root=../../../../..
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
GOBIN="$work" go install google.golang.org/protobuf/cmd/protoc-gen-go@v1.36.12
GOBIN="$work" go install google.golang.org/grpc/cmd/protoc-gen-go-grpc@v1.6.2

# A program panics if two of its packages register the same path, so the path names the package.
proto=nexus/metering/v1/evidence.proto
mkdir -p "$work/src/$(dirname $proto)"
cp $root/conformance/evidence.proto "$work/src/$proto"
package=github.com/rainlib/nexus/packages/nexus-go/stream/internal/meteringpb
options="\"out\":\".\",\"opt\":\"module=$package,M$proto=$package\""
PATH="$work:$PATH" $root/packages/nexus-server/node_modules/.bin/buf generate "$work/src" --template \
  "{\"version\":\"v2\",\"plugins\":[{\"local\":\"protoc-gen-go\",$options},{\"local\":\"protoc-gen-go-grpc\",$options}]}"
