"""What the tasks of KWBench need in their world."""
