"""Builds, from the chunks of a stream, the reply that the call gives when not streamed."""
