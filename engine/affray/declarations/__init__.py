"""What a rule declares: its manifest, hooks, commands, events, terms, tables and panels."""
