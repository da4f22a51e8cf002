"""Business services: one engine that turns a declaration and fixtures into tools with an audit log."""
