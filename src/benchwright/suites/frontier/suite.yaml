name: frontier
version: "1"
description: Tasks that a strong model has failed through a lapse of its own. Model-written; every person and firm is fictional.
defaults:
  limits: {turns: 100, seconds: 3600}
