"""Files and terminals: bounded reading, safe writing, and text that stays text."""
