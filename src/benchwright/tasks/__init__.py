"""The task schema, and loading tasks from folders in our format and in others."""
