"""Third-party command-line agents, run inside the sandbox from a recipe."""
