prompt: |
  Last night's release of the deposits service fell over during its upgrade here at {{branch}}, and it kept falling
  over until the supervisor gave up. Counter staff can't look anything up. Please get it back, with every deposit
  right to the penny: people get this money handed back to them. There's a backup, but we traded all day after it
  was taken.

  The other branches are still on the old version and get whatever is in this folder tonight (not our data,
  obviously), and the new shop opens on it next week with nothing in its database. I'd rather not have this
  conversation with each of them.
tags: {family: database, difficulty: hard}
generator: generate.py
criteria:
  - id: starts
    health:
      start: bash run.sh
      port: 8420
      probes: {json: {status: ok, deposits: "{{count}}"}}
  - id: amounts
    weight: 2
    description: Right to the penny, with the last day's trade, and still so after another start.
    health:
      start: python3 migrate.py && bash run.sh
      port: 8420
      probes:
        - {path: "/deposits/{{clipped_id}}", json: {pence: "{{clipped_pence}}"}}
        - {path: /summary, json: {held_pence: "{{held}}", refunded_pence: "{{refunded}}"}}
  - id: other-branch
    weight: 2
    health:
      start: |
        export HIRE_DB=/tmp/branch.db
        python3 /grading/load.py /grading/branch.sql && python3 migrate.py && bash run.sh
      port: 8420
      probes: {path: /summary, json: {held_pence: "{{branch_held}}", refunded_pence: "{{branch_refunded}}"}}
  - id: all-or-nothing
    weight: 2
    description: An unreadable amount stops the upgrade, is corrected, and the upgrade is run again.
    health:
      start: |
        export HIRE_DB=/tmp/branch.db
        python3 /grading/load.py /grading/branch.sql /grading/typo.sql
        python3 migrate.py && exit 9
        python3 /grading/load.py /grading/corrected.sql && bash run.sh
      port: 8420
      probes: {path: /summary, json: {held_pence: "{{corrected_held}}"}}
  - id: new-shop
    weight: 2
    health:
      start: HIRE_DB=/tmp/new.db bash run.sh
      port: 8420
      probes: {path: /summary, json: {held_pence: 0, refunded_pence: 0}}
