# `pnpm generate` writes src/grpc/generated from the contract.
version: v2
inputs:
  - proto_file: ../../conformance/evidence.proto
  - proto_file: proto/health.proto
plugins:
  - local: protoc-gen-es
    out: src/grpc/generated
    opt: target=ts
