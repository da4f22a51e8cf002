name: web
version: "1"
description: Small sites to build, mend, extend, test or convert, written by a model and graded in a real browser.
defaults:
  track: web
  score: {gate: [required], weights: {rules: 0.85, judged: 0.15}, pass: 0.9}
  limits: {turns: 60, seconds: 1500}
