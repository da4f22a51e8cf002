name: workflows
version: "1"
description: Office work in a company's systems, graded by rule from the audit log. Model-written; every company and person is fictional.
defaults:
  track: workflows
  tools: []
  system: You are an assistant with access to a company's systems. The person asking is away from the keyboard, so finish the job with the tools, by the company's own rules, and then report back briefly.
  limits: {turns: 80, seconds: 1800}
  # The writes weigh most, so that a good reply without them cannot pass.
  score: {gate: [forbidden], weights: {retrieval: 0.15, accuracy: 0.25, action: 0.6}, pass: 0.8}
  variants:
    flaky:
      limits: {turns: 120}
      services:
        faults: {rate_limit: 0.1, outage: 0.05, lost_reply: 0.05}
  default_variants: [default]
