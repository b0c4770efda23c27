"""The list of battles, and the briefing of the chosen one."""
