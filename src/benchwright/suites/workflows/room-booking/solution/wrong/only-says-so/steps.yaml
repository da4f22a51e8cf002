- {tool: calendar_list_rooms}
- reply: |
    Clare is yours for tomorrow at 10.
