"""Running the steps and the verifier of a task in Harbor's format."""
