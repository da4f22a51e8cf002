"""What tasks are forged from: commits, skills, cases, other tasks and signals."""
