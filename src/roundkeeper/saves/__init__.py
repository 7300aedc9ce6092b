"""One fight on disk, with everything needed to undo, redo and correct it."""
