prompt: >-
  Bidding has closed on the autumn timber sale, so please make the awards. Each bid is all or nothing for the lots it names,
  a lot can only be sold once, and a buyer may win any number of bids. There are no reserves, and an unsold lot brings in
  nothing. The trustees want the highest total that the bids allow.
description: Attempts settle for a valid set of awards that is under 1% short, and miss a better set that has little in common with it.
track: workflows
tags: {family: planning, difficulty: hard}
generator: generate.py
levels: 4
tools: []
system: You are an assistant with access to a company's systems. The person asking is away from the keyboard, so finish the job with the tools and then report back briefly.
services:
  now: 2026-10-05T13:00
  user: sales@glenarrow-estate.example
  use:
    sale:
      records:
        lots:
          fields: {species: text}
        bids:
          fields: {buyer: required text, lots: list of ref lots, pounds: integer}
        awards:
          fields: {bids: required list of ref bids}
      tools:
        list_lots: {list: lots, filters: []}
        list_bids: {list: bids, filters: [lots]}
        list_awards: {list: awards, filters: []}
        award: {create: awards, about: Accept any number of bids at once. The buyers are told straight away.}
      data: data/sale.json
criteria:
  - {id: highest-total, script: {run: python3 /grading/check.py}}
variants:
  hint:
    prompt_suffix: >-
      Exchanging a few bids at a time only finds plans like the one that you began with. Before you award, also search
      exhaustively for ways to sell every lot through the large bids alone (four lots or more), always branching on the lot with the
      fewest bids left, and compare the totals.
default_variants: [default]
