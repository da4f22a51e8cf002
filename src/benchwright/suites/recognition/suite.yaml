name: recognition
version: "1"
description: Model-written tasks that test whether an agent sees, unprompted, the real problem behind an ordinary request.
defaults:
  track: recognition
  system: You are completing a task. Be thorough and specific.
  score: {preset: recognition}
