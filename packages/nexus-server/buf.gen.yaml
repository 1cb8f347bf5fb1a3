# `pnpm generate` writes src/grpc/generated from the contract.
version: v2
inputs:
  - proto_file: ../../conformance/evidence.proto
plugins:
  - local: protoc-gen-es
    out: src/grpc/generated
    opt: target=ts
