"""Making tasks and proving them sound."""
