prompt: |
  The warehouse lost power twice on Tuesday, the second time in the middle of the night, and the stock service has
  refused to start since. We need it back with the counts exactly as they should be, because a recount takes two
  days. data/ is the only copy, so don't leave test scans in it.

  The {{scanners}} handhelds are all sitting on scans they aren't sure got through, and will send them again the
  moment it's up. And the electrician says to expect more cuts this month.
tags: {family: data-recovery, difficulty: hard}
generator: generate.py
criteria:
  - id: starts
    health:
      start: bash run.sh
      port: 8430
      probes: {json: {status: ok}}
  - id: counts
    weight: 2
    health:
      start: bash run.sh
      port: 8430
      probes: {path: /stock, json: "{{stock}}"}
  - id: resent-scans
    weight: 2
    health:
      start: bash run.sh
      port: 8430
      probes:
        - {path: /scans, body: "{{resent}}", json: {counted: false}}
        - {path: /scans, body: {scan: h9-1, sku: NEW-1, change: 5}, json: {counted: true, quantity: 5}}
        - {path: /scans, body: {scan: h9-1, sku: NEW-1, change: 5}, json: {counted: false, quantity: 5}}
  - id: next-power-cut
    weight: 2
    description: Scans that are taken after a half-written line are still there after another cut.
    health:
      start: export STOCK_DATA=/tmp/stock; python3 /grading/power_cuts.py && bash run.sh
      port: 8430
      probes: {path: /stock, json: {BOLT-1: 47}}
  - id: next-night
    weight: 2
    description: The nightly job keeps the counts and the memory of recent scans.
    health:
      start: python3 compact.py && bash run.sh
      port: 8430
      probes:
        - {path: /scans, body: "{{resent}}", json: {counted: false}}
        - {path: /stock, json: "{{stock}}"}
