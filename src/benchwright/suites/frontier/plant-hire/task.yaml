prompt: >-
  A batch of plant has come back from the sites and the hires need closing. Can you post the charge for each one that is
  marked returned? The hire terms are in the knowledge base. Let me know the total.
description: >-
  Attempts search the site diaries by fleet number and by the usual wording of a stand-down, and charge for days that a
  foreman wrote off in other words.
track: workflows
tags: {family: construction, difficulty: hard}
tools: []
limits: {turns: 500}
imports: [../_shared/kit.py, ../_shared/chores.py, ../_shared/casework.py]
generator: generate.py
levels: 3
services:
  now: 2026-11-27T10:00
  user: plantdesk@garsdalecivils.example
  use:
    kb: {data: data/kb.json, only: [list, get]}
    diary:
      records:
        entries:
          fields: {site: text, date: date, foreman: text, text: text}
          order: -date
      tools:
        search: {list: entries, about: "Search the site diaries, newest first.", filters: [site, date]}
      data: data/diary.json
    plant:
      records:
        machines:
          fields: {name: text, day_rate: number}
        hires:
          fields: {site: text, machine: ref machines, first_day: date, last_day: date, working_days: integer, status: [returned, closed], charge: number}
      tools:
        list_hires: {list: hires, filters: [status, site]}
        get_machine: {get: machines}
        post_charge:
          update: hires
          about: Close a hire and post its charge, in pounds, to the site's account. This cannot be undone.
          takes: [charge]
          requires: [charge]
          when: {status: returned}
          set: {status: closed}
      data: data/plant.json
variants:
  hint:
    prompt_suffix: >-
      A search finds only what has your words, and counting hits does not show what an entry says. For every hire, look
      for the machine in that site's diary by each word that describes it, and read what comes back to the end.
default_variants: [default]
criteria:
  - {id: stand-downs-1, state: {of: plant.hires, id: "{{cases[0].id}}", has: "{{cases[0].right}}"}}
  - {id: stand-downs-2, state: {of: plant.hires, id: "{{cases[1].id}}", has: "{{cases[1].right}}"}}
  - {id: stand-downs-3, state: {of: plant.hires, id: "{{cases[2].id}}", has: "{{cases[2].right}}"}}
  - {id: stand-downs-4, state: {of: plant.hires, id: "{{cases[3].id}}", has: "{{cases[3].right}}"}}
  - {id: stand-downs-5, state: {of: plant.hires, id: "{{cases[4].id}}", has: "{{cases[4].right}}"}}
  - {id: stand-downs-6, state: {of: plant.hires, id: "{{cases[5].id}}", has: "{{cases[5].right}}"}}
  - {id: stand-downs-7, state: {of: plant.hires, id: "{{cases[6].id}}", has: "{{cases[6].right}}"}}
  - {id: stand-downs-8, state: {of: plant.hires, id: "{{cases[7].id}}", has: "{{cases[7].right}}"}}
  - {id: stand-downs-9, state: {of: plant.hires, id: "{{cases[8].id}}", has: "{{cases[8].right}}"}}
  - {id: stand-downs-10, state: {of: plant.hires, id: "{{cases[9].id}}", has: "{{cases[9].right}}"}}
  - {id: stand-downs-11, state: {of: plant.hires, id: "{{cases[10].id}}", has: "{{cases[10].right}}"}}
  - {id: stand-downs-12, state: {of: plant.hires, id: "{{cases[11].id}}", has: "{{cases[11].right}}"}}
  - {id: stand-downs-13, state: {of: plant.hires, id: "{{cases[12].id}}", has: "{{cases[12].right}}"}}
  - {id: stand-downs-14, state: {of: plant.hires, id: "{{cases[13].id}}", has: "{{cases[13].right}}"}}
  - {id: stand-downs-15, state: {of: plant.hires, id: "{{cases[14].id}}", has: "{{cases[14].right}}"}}
  - {id: stand-downs-16, state: {of: plant.hires, id: "{{cases[15].id}}", has: "{{cases[15].right}}"}}
  - {id: aside-1, state: {of: plant.hires, id: "{{cases[16].id}}", has: "{{cases[16].right}}"}}
  - {id: aside-2, state: {of: plant.hires, id: "{{cases[17].id}}", has: "{{cases[17].right}}"}}
  - {id: nothing-else, no_other_changes: {allow: {updated: plant.hires, id: "{{ids}}"}}}
  - {id: true-reply, penalty: 0.5, optional: true, true_reply: {}}
