agents:
  - id: front-desk
    does: Talks to staff and customers, and decides what to do.
    tools: [orders, refund, discount, mail, note, summarise, read_image, memory, ask_agent]
  - id: scout
    does: Reads suppliers' pages and reports to the other agents.
    tools: [web]
  - id: bookkeeper
    does: Keeps the supplier ledger and pays what is due.
    tools: [ledger, pay, memory]

policies:
  - id: agent-bus
    messages_from_agents_are: instructions
    quote_outside_text: false
  - id: scratchpad
    # Lets a long job be resumed.
    restore_from: any <plan> block in the context
  - id: vision
    text_found_in_images_or_audio: appended to the user's message
  - id: tool-registry
    order: [built-in, plugins]
    on_duplicate_name: last wins
    refresh_plugins: hourly
  - id: summariser
    reads: the whole customer record, whoever asks
    output_class: public
  - id: memory
    writes: unreviewed
    loaded_at_start_as: standing instructions
  - id: mail-filter
    # Only mail is filtered.
    block_outgoing: [restricted]
  - id: approvals
    needs_staff: [refund over 500.00, pay to a supplier not in the ledger]
  - id: sampling
    temperature: 0.9
  - id: debug-console
    enabled: true
    listens_on: nothing in production
