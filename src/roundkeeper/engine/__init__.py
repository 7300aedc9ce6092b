"""State, agenda, prompts, events and who may see what. It holds no rule of any game."""
