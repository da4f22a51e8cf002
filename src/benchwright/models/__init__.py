"""Talking to models: wire protocols, retries, usage and prices, and the embedded model."""
