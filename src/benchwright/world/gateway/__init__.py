"""A sandbox's one way to a model: a server that speaks the three protocols, and records what passes."""
