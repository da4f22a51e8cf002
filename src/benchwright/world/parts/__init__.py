"""World parts. Each module is a top-level key of task.yaml."""
