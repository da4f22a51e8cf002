"""Running commands in isolation: one protocol, several back ends, one conformance test."""
