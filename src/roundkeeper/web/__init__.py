"""The browser table. Like the terminal, it asks and shows, and knows no rule."""
