"""Grading with a Claw-Eval-Live task's own grader, which runs only in a sandbox."""
