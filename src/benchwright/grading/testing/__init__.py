"""Running a task's tests, and reading what became of each."""
