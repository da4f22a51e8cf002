"""All that an agent can touch: its sandbox, its tools, and the parts that a task adds."""
